//! A board's text and pictures, and the command that writes the same bytes.

use tromino::judge::Dialect;
use tromino::render::Picture;
use tromino::{Format, Numbering, Options, Output, Rectangle, Size};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::judge;

/// The side of the window that is suggested for a board too large to draw whole.
const WINDOW_SIDE: u64 = 256;

/// A file, or why there is none.
#[wasm_bindgen(getter_with_clone)]
pub struct Download {
    /// It lacks the name of the file.
    pub command: String,
    pub is_too_large: bool,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Download {
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    fn new(command: String, bytes: Option<Vec<u8>>) -> Self {
        Self { command, is_too_large: bytes.is_none(), bytes: bytes.unwrap_or_default() }
    }
}

#[wasm_bindgen]
impl Board {
    /// What `solve` writes or, if a dialect is named, `judge`; unless that is over `limit` bytes.
    pub fn text(&self, dialect: &str, limit: u32) -> Result<Download, JsError> {
        let board = self.tiling()?;
        let (output, command) = if dialect.is_empty() {
            (Output::new(board, Format::Text), format!("tromino solve {}", flags(board)))
        } else {
            for_a_judge(board, dialect.parse()?)?
        };
        // Every format takes a byte or more for each tile, and sizing a vast board may be refused.
        let len = (board.tile_count() <= limit.into()).then(|| output.byte_len()).transpose()?;
        let mut bytes =
            len.filter(|&len| len <= limit.into()).map(|len| Vec::with_capacity(len as usize));
        if let Some(bytes) = &mut bytes {
            output.write_to(bytes, &Options::new().with_threads(1))?;
        }
        Ok(Download::new(command, bytes))
    }

    /// What `render` draws: an SVG with labels, or a PNG. No command labels cells with a `mark`
    /// other than IDs.
    pub fn picture(
        &self,
        is_svg: bool,
        mark: &str,
        letters: Vec<String>,
    ) -> Result<Download, JsError> {
        let board = self.tiling()?;
        let mut bytes = Vec::new();
        let picture =
            Picture::new(board).with_labels(is_svg).with_letters(mark.parse()?, letters)?;
        let (drawn, labels) = match is_svg {
            true => (picture.write_svg(&mut bytes), " --labels"),
            false => (picture.write_png(&mut bytes, &Options::new()), ""),
        };
        let (window, bytes) = match drawn {
            Ok(()) if is_svg && mark != "id" => {
                return Ok(Download::new(String::new(), Some(bytes)));
            }
            Ok(()) => (String::new(), Some(bytes)),
            Err(tromino::Error::Limit { .. }) => (window_flags(board.size()), None),
            Err(error) => return Err(error.into()),
        };
        Ok(Download::new(format!("tromino render {}{window}{labels}", flags(board)), bytes))
    }
}

fn for_a_judge(board: Rectangle, dialect: Dialect) -> tromino::Result<(Output, String)> {
    let numbers = judge::on_one_line(&dialect.input_for_size(board.size(), board.hole())?);
    let command =
        format!("echo {numbers} | tromino judge {}{}", dialect.name(), tiling_flags(board));
    Ok((judge::statement(board, dialect)?.into_answer(), command))
}

fn flags(board: Rectangle) -> String {
    let hole = board.hole().map_or("--no-hole".to_owned(), |hole| format!("--hole {hole}"));
    format!("-n {} {hole}{}", board.size(), tiling_flags(board))
}

fn tiling_flags(board: Rectangle) -> String {
    match (board.variant(), board.numbering()) {
        (0, Numbering::Preorder) => String::new(),
        (0, numbering) => format!(" --numbering {numbering}"),
        (variant, Numbering::Preorder) => format!(" --variant {variant}"),
        (variant, numbering) => format!(" --variant {variant} --numbering {numbering}"),
    }
}

fn window_flags(size: Size) -> String {
    let [rows, cols] = [size.rows(), size.cols()].map(|side| side.min(WINDOW_SIDE));
    format!(" --rows 0..{rows} --cols 0..{cols}")
}
