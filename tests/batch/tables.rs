//! Job tables as spreadsheets save them, and what is said of bad ones.

use crate::common::{saved, seeded};
use proptest::prelude::*;
use tromino::batch::{Batch, Jobs};
use tromino::{Format, Options};

const CLEAN: &str = "k,row,col,name\n4,12,3,first\n1,0,1,\n";

/// The index that the table leads to.
#[track_caller]
fn index(table: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let jobs = Jobs::from_table(table.as_ref()).unwrap();
    Batch::new(jobs, Format::Raw).run(&folder, &Options::new(), |_| {}).unwrap();
    std::fs::read_to_string(folder.path().join("index.csv")).unwrap()
}

#[test]
fn saved_tables_read_like_clean_ones() {
    let expected = "file,k,row,col,bytes\nfirst.bin,4,12,3,1024\nk1_r0_c1.bin,1,0,1,16\n";
    assert_eq!(index(CLEAN), expected);
    for (form, table) in saved::as_programs_save(CLEAN) {
        assert_eq!(index(table), expected, "{form}");
    }
    for delimiter in [";", "\t", "|", ", ", "，", " "] {
        assert_eq!(index(CLEAN.replace(',', delimiter)), expected, "{delimiter:?}");
    }
    for table in [
        "\"k\",\"row\",\"col\",\"name\"\n\"4\",\"12\",\"3\",\"first\"\n\"1\",\"0\",\"1\",\"\"\n",
        " Name ,COL,Note,Row,K\nfirst,3,\"a,\nb\",12,4\n,1,,0,1\n",
        "rows,cols,row,col,name\n16,16,12,3,first\n2,2,0,1\n",
        "n,row,col,name\n16,12,3,first\n2,0,1\n",
        "k,n,row,col,name\n4,16,12,3,first\n,2,0,1,\n",
        "Boards, for week 3,,\n,,,\nk,row,col,name\n4,12,3,first\n,,,\n1,0,1,\n,,,\n",
        "sep=;\nk;row;col;name\n4,0;12,0;3,0;first\n1;0;1;\n",
        ",k,row,col,name\n0,4.0,12.0,3.0,first\n1,1.0,0.0,1.0,\n",
        "k,row,col,name\n４,１２,3\u{A0},first \nk,row,col,name\n1,0,1,\n",
    ] {
        assert_eq!(index(table), expected, "{table}");
    }
}

#[test]
fn an_error_names_its_line_and_column() {
    for (rows, words) in [
        ("33,0,0", "line 3, column 1"),
        ("3,8,0", "line 3, column 2: row 8 is off the 8x8 board: count from 0 to 7 (not from 1"),
        ("\n\n3,0,x", "line 5, column 3: col \"x\" is not a whole number"),
        ("3,0", "column 3: col is missing"),
        ("3,-1,0", "is negative"),
        ("3,1.5,0", "is not a whole number"),
        ("12,2.000,0", "may have a thousands separator"),
        ("20,1.2E+05,0", "may have been rounded"),
        ("3,0,0,a,b", "column 5: the header has only 4 columns"),
        ("3,0,0,../a", "column 4: the name \"../a\" would leave the folder"),
        ("3,0,0,/a", "would leave the folder"),
        ("3,0,0,C:\\a", "would leave the folder"),
        ("3,0,0,\"a\nb\"", "control character"),
        ("3,0,0,ok", "line 3, column 4: the name \"ok\" is a duplicate of line 2"),
        ("3,0,0,OK", "but for letter case"),
        ("3,0,0\n3,0,0", "\"k3_r0_c0\" is a duplicate of line 3"),
        ("3,0,0,\"open\n3,0,1,b", "quote"),
    ] {
        let table = format!("k,row,col,name\r\n1,0,0,ok\r\n{rows}\n");
        let jobs = Jobs::from_table(table.as_bytes());
        let size = jobs.and_then(|jobs| Batch::new(jobs, Format::Text).byte_len());
        let message = size.unwrap_err().to_string();
        assert!(message.contains(words), "{rows:?}: {message}");
    }
}

#[test]
fn what_is_no_job_table_is_named_for_what_it_is() {
    for (table, words) in [
        (&b""[..], "there is no header"),
        (b"3,1,2\n", "there is no header"),
        (b"k,row,y\n3,1,2\n", "the header has no column col"),
        (b"k,row,col\n", "no job"),
        (b"k,row,col,Row\n3,1,2,1\n", "a second column is called row"),
        (b"n,row,col\n12,1,2\n", "11x11 or 13x13"),
        (b"k,n,row,col\n3,16,1,2\n", "n must be 8 where k is 3"),
        (b"k,row,col,name\n3,1,2,caf\xE9\n", "not UTF-8"),
        (b"k,rows,cols,row,col\n3,8,9,1,2\n", "must give the same size, 8x8"),
        (b"k,rows,row,col\n3,8,1,2\n", "both the columns rows and cols"),
        (b"k,row,col,variant\n3,1,2,x\n", "column 4: variant \"x\" is not a whole number"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ] {
        let message = Jobs::from_table(table).unwrap_err().to_string();
        assert!(message.contains(words), "{}: {message}", table.escape_ascii());
    }
    let endless = Jobs::from_table(std::io::repeat(b'k'));
    assert!(endless.unwrap_err().to_string().contains("16 MiB"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_quoted_name_under_any_column_order_is_kept(
        name in "[a-z][a-z ,;'\u{E9}\u{68CB}]{0,12}[0-9]",
        order in Just([0, 1, 2, 3]).prop_shuffle(),
        delimiter in "[,;\t]",
    ) {
        let line = |fields: [&str; 4]| order.map(|column| fields[column]).join(&delimiter) + "\n";
        let table =
            line(["k", "row", "col", "name"]) + &line(["2", "3", "1", &format!("\"{name}\"")]);
        let listed = index(table).replace('"', "");
        prop_assert_eq!(listed, format!("file,k,row,col,bytes\n{name}.bin,2,3,1,64\n"));
    }

    #[test]
    fn any_rows_give_jobs_or_one_printable_line(rows in "([0-3,,,\"\r\n.a\u{FF0C}]|\\PC){0,24}") {
        match Jobs::from_table(format!("k,row,col,name\n{rows}").as_bytes()) {
            Ok(jobs) => prop_assert!(Batch::new(jobs, Format::Text).job_count() > 0),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
