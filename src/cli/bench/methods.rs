//! What each step of the design buys: the same board into memory, in four ways.

use std::cell::RefCell;
use std::hint::black_box;
use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use tromino::verify::Verifier;
use tromino::{Board, Options};

use super::measurement::{self, Experiment, Group, Measurement};
use super::timing::Lap;

/// Two boards of this size take 2 GiB.
pub const MAX_K: u32 = 14;

/// Up to this many cells, one thread has filled them before another is awake.
const FILLED_ALONE: usize = 1 << 18;

type Method = fn(&Board, &mut [u32], &Options) -> tromino::Result<()>;

/// With whether each uses threads.
const METHODS: [(&str, Method, bool); 4] = [
    ("recursion", by_recursion, false),
    ("work stack", by_work_stack, false),
    ("templates", by_templates, false),
    ("threads", by_templates, true),
];

/// Each method, and a parallel fill. The first one's result is verified, and the others must equal it.
pub fn group(k: u32, options: &Options) -> Result<Group<'static>> {
    let board = measurement::board(k)?;
    let shared = Rc::new(RefCell::new(new_cells(k)?));
    let mut first = new_cells(k)?;
    let bytes = size_of_val(&first[..]) as u64;
    let row = Measurement { experiment: Experiment::Methods, k, bytes, ..Measurement::default() };
    let mut group = Group::default();
    for (index, (name, method, has_threads)) in METHODS.into_iter().enumerate() {
        let options = if has_threads { options.clone() } else { options.clone().with_threads(1) };
        let mut cells = shared.borrow_mut();
        cells.fill(u32::MAX);
        method(&board, &mut cells, &options)?;
        if index == 0 {
            let verifier = Verifier::new().with_hole(board.hole());
            let verdict = verifier.verify_cells(&cells, board.size(), &options)?;
            ensure!(verdict.is_valid(), "the {name} method is wrong at k = {k}: {verdict}");
            first.copy_from_slice(&cells);
        }
        ensure!(*cells == first, "the {name} method gives another board at k = {k}");
        let row =
            Measurement { name: name.to_owned(), threads: Some(options.threads()), ..row.clone() };
        let cells = Rc::clone(&shared);
        let run = move || {
            Lap::with_effort(&options, |options| {
                method(&board, black_box(&mut cells.borrow_mut()), options)
            })
        };
        group.add(row, Box::new(run));
    }

    // The fill is spared the start of its threads, which the methods pay for.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads()).build()?;
    group.tasks.push(Box::new(move || {
        let cells = &mut shared.borrow_mut()[..];
        let fill = |part: &mut [u32]| black_box(part).fill(black_box(0x0102_0304));
        Lap::of(|| {
            match cells.len() {
                ..=FILLED_ALONE => fill(cells),
                _ => pool.install(|| cells.par_chunks_mut(FILLED_ALONE / 4).for_each(fill)),
            }
            Ok(())
        })
    }));
    Ok(group)
}

fn new_cells(k: u32) -> Result<Vec<u32>> {
    let mut cells = Vec::new();
    cells
        .try_reserve_exact(1 << (2 * k))
        .map_err(|_| anyhow!("there is no memory for k = {k}: try a smaller -k"))?;
    cells.resize(1 << (2 * k), 0);
    Ok(cells)
}

/// A square, and the cell of it that is already taken.
#[derive(Clone, Copy)]
struct Square {
    top: u32,
    left: u32,
    side: u32,
    taken: (u32, u32),
}

/// The one step that recursion and the work stack share, so that only their order of work differs.
struct Floor<'a> {
    cells: &'a mut [u32],
    side: usize,
    tiles: u32,
}

impl<'a> Floor<'a> {
    fn new(board: &Board, cells: &'a mut [u32]) -> (Self, Square) {
        let side = board.side() as usize;
        let hole = board.hole();
        cells[hole.row() as usize * side + hole.col() as usize] = 0;
        let whole = Square {
            top: 0,
            left: 0,
            side: side as u32,
            taken: (hole.row() as u32, hole.col() as u32),
        };
        (Self { cells, side, tiles: 0 }, whole)
    }

    /// Lays the centre tile, and returns the quadrants.
    #[inline(always)]
    fn split(&mut self, Square { top, left, side, taken }: Square) -> [Square; 4] {
        self.tiles += 1;
        let half = side / 2;
        let taken_quadrant = (u32::from(taken.0 >= top + half), u32::from(taken.1 >= left + half));
        let mut quadrant = |down, across| {
            let mut taken = taken;
            if (down, across) != taken_quadrant {
                taken = (top + half - 1 + down, left + half - 1 + across);
                self.cells[taken.0 as usize * self.side + taken.1 as usize] = self.tiles;
            }
            Square { top: top + down * half, left: left + across * half, side: half, taken }
        };
        [quadrant(0, 0), quadrant(0, 1), quadrant(1, 0), quadrant(1, 1)]
    }

    fn cover(&mut self, square: Square) {
        for quadrant in self.split(square) {
            if quadrant.side > 1 {
                self.cover(quadrant);
            }
        }
    }
}

fn by_recursion(board: &Board, cells: &mut [u32], _options: &Options) -> tromino::Result<()> {
    let (mut floor, whole) = Floor::new(board, cells);
    if whole.side > 1 {
        floor.cover(whole);
    }
    Ok(())
}

fn by_work_stack(board: &Board, cells: &mut [u32], _options: &Options) -> tromino::Result<()> {
    let (mut floor, whole) = Floor::new(board, cells);
    let mut stack = Vec::from_iter((whole.side > 1).then_some(whole));
    while let Some(square) = stack.pop() {
        let [first, second, third, fourth] = floor.split(square);
        if square.side > 2 {
            stack.extend([fourth, third, second, first]);
        }
    }
    Ok(())
}

fn by_templates(board: &Board, cells: &mut [u32], options: &Options) -> tromino::Result<()> {
    board.fill(cells, options)
}
