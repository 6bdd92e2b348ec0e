//! Checks an answer that has a straight piece in it, and shows where that is.

use tromino::verify::Verifier;
use tromino::{Options, Size};

const ANSWER: &str = "\
2 2 2 3
0 1 3 3
4 1 1 5
4 4 5 5
";

fn main() -> tromino::Result<()> {
    // A wrong answer gets a verdict too. An error means that it could not be checked.
    let verifier = Verifier::new().with_size(Size::from_k(2)?);
    let verdict = verifier.verify(ANSWER.as_bytes(), &Options::new())?;
    println!("{verdict}");
    if let Some(cells) = verdict.fault().and_then(|fault| fault.surroundings()) {
        println!("{cells}");
    }
    Ok(())
}
