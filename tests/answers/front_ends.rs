//! What a front end takes from a verdict: settings as data, and a picture of the answer.

use tromino::explain::Sample;
use tromino::render::{Paint, Picture};
use tromino::verify::Verifier;
use tromino::{Options, SettingValue};

#[test]
fn settings_are_data_and_print_as_flags() {
    let explanation = Sample::read("1\tX\n1\t1\n".as_bytes()).unwrap().explain().unwrap();
    let settings: Vec<_> = explanation
        .settings()
        .iter()
        .map(|setting| (setting.name(), setting.value().clone()))
        .collect();
    let text = |text: &str| SettingValue::Text(text.to_owned());
    assert_eq!(
        settings,
        [
            ("k", SettingValue::Number(1)),
            ("hole", SettingValue::Pair(0, 1)),
            ("hole-mark", text("X")),
            ("sep", text("\t")),
        ]
    );
    assert_eq!(explanation.command(), r"tromino solve -k 1 --hole 0,1 --hole-mark X --sep '\t'");

    let verdict =
        Verifier::new().verify("k? 1 1\n1 0\nDone\n".as_bytes(), &Options::new()).unwrap();
    assert_eq!(crate::common::hint(&verdict), "--loose");
}

/// A line for each row of labels, with `!` after those at fault and `#` for the hole.
fn drawn(answer: &str, verifier: &Verifier) -> Vec<String> {
    let verdict = crate::common::verdict(verifier, answer);
    let picture = Picture::of_answer(answer.as_bytes(), verifier, &verdict).unwrap();
    let shown = |(paint, label): (Paint, String)| match paint {
        Paint::Hole => "#".to_owned(),
        Paint::Fault => label + "!",
        _ => label,
    };
    let cells: Vec<_> = picture.cells().map(shown).collect();
    cells.chunks(picture.size().cols() as usize).map(|row| row.join(" ")).collect()
}

#[test]
fn an_answer_is_drawn_as_far_as_it_can_be_read() {
    let plain = Verifier::new();
    assert_eq!(
        drawn("2 2 2 3\n1 1 3 3\n4 1 0 5\n4 4 5 5\n", &plain),
        ["2! 2! 2! 3", "1 1 3 3", "4 1 # 5", "4 4 5 5"]
    );
    assert_eq!(drawn("2 2 3 3\n2 0 1 3\n4 1 1\n4 4 5 5\n", &plain), ["2 2 3 3", "2 # 1 3"]);
    assert_eq!(drawn("7 0 0 1 0 1 1\n", &plain), ["7 #", "7 7"]);
    let nothing = Picture::of_answer(b"", &plain, &crate::common::verdict(&plain, ""));
    assert!(nothing.unwrap_err().to_string().contains("no grid"));
}

#[test]
fn a_verifier_takes_up_a_faults_remedies() {
    for answer in ["aab\nabb\n", "k = ?\n1 2 3\nthe board\n1 0\n1 1\ndone\n", "7 1 1 2 1 2 2\n"] {
        let verdict = crate::common::verdict(&Verifier::new(), answer);
        let remedied = Verifier::new().with_remedies(verdict.fault().expect(answer));
        assert!(crate::common::verdict(&remedied, answer).is_valid(), "{answer}");
    }
}
