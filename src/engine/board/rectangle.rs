//! A board of any size that has a tiling.

use super::{Board, BoardKind, Cell, Numbering, Problem, QuadrantOrder, Size};
use crate::support::error::{Error, Result};

/// Sizing row-major output takes time in proportion to the side, not to k.
const MAX_ROW_MAJOR_K: u32 = 16;

/// A board of any size, with one hole or none, that has a tiling.
///
/// A 2^k square has the same tiling as the [`Board`] of that size.
///
/// ```
/// use tromino::{Cell, Rectangle, Size};
///
/// let board = Rectangle::new(Size::new(5, 8)?, Some(Cell::new(0, 3)))?;
/// assert_eq!(board.tile_count(), 13);
/// let error = Rectangle::new(Size::new(3, 5)?, None).unwrap_err();
/// assert!(error.to_string().contains("its length must be even"));
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rectangle {
    pub(crate) problem: Problem,
    quadrants: QuadrantOrder,
    numbering: Numbering,
    variant: u64,
}

impl Rectangle {
    /// Fails with [`Error::NoTiling`], which gives the reason, if there is no tiling.
    pub fn new(size: Size, hole: Option<Cell>) -> Result<Self> {
        Self::of(Problem::new(size, hole)?)
    }

    pub(crate) fn of(problem: Problem) -> Result<Self> {
        problem.check_tiling()?;
        Ok(Self {
            problem,
            quadrants: QuadrantOrder::default(),
            numbering: Numbering::default(),
            variant: 0,
        })
    }

    /// Numbers the quadrants in another order. [`Numbering::RowMajor`] takes no notice of it.
    #[must_use]
    pub fn with_quadrants(self, quadrants: QuadrantOrder) -> Self {
        Self { quadrants, ..self }
    }

    /// Numbers the tiles another way. [`Numbering::RowMajor`] needs a 2^k square, up to k = 16.
    ///
    /// Other boards have no centre tiles, so their preorder and postorder are the same.
    pub fn with_numbering(self, numbering: Numbering) -> Result<Self> {
        match (numbering, self.size().k()) {
            (Numbering::RowMajor, _) if self.variant != 0 => Err(Error::setting(
                "a variant has no row-major numbering, whose IDs could not be computed ahead; \
                 preorder is for any board",
            )),
            (Numbering::RowMajor, None) => Err(Error::setting(format!(
                "row-major numbering is for 2^k squares, not {}; preorder is for any board",
                self.size()
            ))),
            (Numbering::RowMajor, Some(k)) if k > MAX_ROW_MAJOR_K => Err(Error::limit(format!(
                "row-major numbering goes up to k = {MAX_ROW_MAJOR_K}, not {k}; \
                 preorder and postorder go up to 32"
            ))),
            _ => Ok(Self { numbering, ..self }),
        }
    }

    /// Picks another tiling of the same board. 0 is the default.
    ///
    /// A size, a hole and a variant give the same tiling on every platform and in every release.
    /// Where both sides are 11 or less, every tiling is equally likely. Like a board of any other
    /// size, a variant has eight colours and no [`Numbering::RowMajor`].
    ///
    /// ```
    /// use tromino::{Cell, Rectangle, Size};
    ///
    /// let board = Rectangle::new(Size::new(8, 8)?, Some(Cell::new(1, 2)))?;
    /// assert!(board.with_variant(7)?.tiles().ne(board.with_variant(8)?.tiles()));
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn with_variant(self, variant: u64) -> Result<Self> {
        Self { variant, ..self }.with_numbering(self.numbering)
    }

    /// Which tiling this is.
    pub fn variant(&self) -> u64 {
        self.variant
    }

    pub(crate) fn kind(&self) -> BoardKind {
        BoardKind::new(self.size(), self.variant)
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.problem.size
    }

    /// The cell that no tile covers, if there is one.
    pub fn hole(&self) -> Option<Cell> {
        self.problem.hole()
    }

    /// The number of tiles, which is also the largest ID.
    pub fn tile_count(&self) -> u64 {
        self.size().tile_count()
    }

    /// The order in which quadrants are numbered.
    pub fn quadrants(&self) -> QuadrantOrder {
        self.quadrants
    }

    /// When a tile gets its ID.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }
}

impl From<Board> for Rectangle {
    fn from(board: Board) -> Self {
        board.0
    }
}
