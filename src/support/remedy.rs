//! What would work instead, in a form that a program can act on.

use super::dtype::Dtype;

/// A change of settings that would get past an error or a verdict.
///
/// Messages say these in words. A program with flags or buttons can offer their [`Remedy::settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Tile the board with no hole.
    NoHole,
    /// Take this number for the exponent k, not for the side.
    Exponent(u32),
    /// Draw only a window of the board.
    Window,
    /// Draw smaller cells.
    SmallerCells,
    /// Draw into a PNG file.
    Png,
    /// Read a statement's size as the exponent k.
    ReadExponent,
    /// Read a statement's size as the side N.
    ReadSide,
    /// Count a statement's or an answer's rows and columns from this number.
    Base(u64),
    /// Read several cases from a statement.
    SeveralCases,
    /// Read the answer as raw integers.
    Raw,
    /// Look for the answer in all that a program printed.
    Loose,
    /// Accept a rectangle of any size.
    AnySize,
    /// Read columns of this many characters.
    Width(usize),
    /// Read the labels as colours.
    Colours,
    /// Read the labels as shapes.
    Shapes,
    /// Check the answer against a judge's input.
    Checker,
    /// Read the answer as a list of tiles.
    Tiles,
    /// Read the labels in the [fault's alphabet](crate::verify::Fault::alphabet).
    Alphabet,
    /// Read a raw array as integers of this type.
    Dtype(Dtype),
    /// Let a batch replace files that are not its own.
    Overwrite,
    /// Draw fewer holes, and make each board in several variants.
    #[non_exhaustive]
    Variants {
        /// All the holes that there are.
        holes: u64,
        /// How many variants of each make up the number of boards that was asked for.
        variants: u64,
    },
}
