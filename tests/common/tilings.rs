//! Tilings by search, and the definition of a tiling: the oracles for the verifier.

use std::collections::{HashMap, HashSet};

use super::reference::Grid;

const FREE: u64 = u64::MAX;

/// Every tiling of a board, labelled from 1 with 0 for the hole.
pub fn all(side: usize, hole: (usize, usize)) -> Vec<Grid> {
    all_of_rectangle(side, side, Some(hole))
}

pub fn all_of_rectangle(rows: usize, cols: usize, hole: Option<(usize, usize)>) -> Vec<Grid> {
    let mut grid = vec![vec![FREE; cols]; rows];
    if let Some((row, col)) = hole {
        grid[row][col] = 0;
    }
    let mut found = Vec::new();
    extend(&mut grid, 1, &mut found);
    found
}

fn extend(grid: &mut Grid, label: u64, found: &mut Vec<Grid>) {
    let Some(first) = grid.iter().flatten().position(|&cell| cell == FREE) else {
        return found.push(grid.clone());
    };
    let (row, col) = (first / grid[0].len(), first % grid[0].len());
    let (right, below) = ((row, col + 1), (row + 1, col));
    let (below_left, below_right) = ((row + 1, col.wrapping_sub(1)), (row + 1, col + 1));
    for [a, b] in [[right, below], [right, below_right], [below, below_right], [below, below_left]]
    {
        let cells = [(row, col), a, b];
        if cells.iter().all(|&(r, c)| grid.get(r).and_then(|row| row.get(c)) == Some(&FREE)) {
            cells.iter().for_each(|&(r, c)| grid[r][c] = label);
            extend(grid, label + 1, found);
            cells.iter().for_each(|&(r, c)| grid[r][c] = FREE);
        }
    }
}

/// Whether any tiling exists, by trying every way to cover each cell in turn.
pub fn exists(rows: u64, cols: u64, hole: Option<Place>) -> bool {
    /// `ahead` has a bit for each cell from `at` on that is already covered.
    fn covers(
        board: (u64, u64, Option<u64>),
        at: u64,
        ahead: u64,
        tried: &mut HashSet<(u64, u64)>,
    ) -> bool {
        let (rows, cols, hole) = board;
        let is_free = |step: u64| ahead >> step & 1 == 0 && hole != Some(at + step);
        if at == rows * cols || !is_free(0) {
            return at == rows * cols || covers(board, at + 1, ahead >> 1, tried);
        }
        let (has_left, has_right) = (!at.is_multiple_of(cols), at % cols + 1 < cols);
        let tiles = [
            (has_left, cols - 1, cols),
            (has_right, 1, cols),
            (has_right, 1, cols + 1),
            (has_right, cols, cols + 1),
        ];
        at / cols + 1 < rows
            && tried.insert((at, ahead))
            && tiles.into_iter().any(|(fits, a, b)| {
                fits && is_free(a)
                    && is_free(b)
                    && covers(board, at + 1, (ahead | 1 << a | 1 << b) >> 1, tried)
            })
    }
    let hole = hole.map(|(row, col)| row * cols + col);
    (rows * cols - u64::from(hole.is_some())).is_multiple_of(3)
        && covers((rows, cols, hole), 0, 0, &mut HashSet::new())
}

pub type Place = (u64, u64);

/// If every group but at most one single cell is three cells of a 2x2 box: that cell.
fn judge(groups: impl Iterator<Item = Vec<Place>>) -> Option<Option<Place>> {
    let is_near = |a: &Place, b: &Place| a.0.abs_diff(b.0) < 2 && a.1.abs_diff(b.1) < 2;
    let is_l = |cells: &Vec<_>| {
        cells.len() == 3 && cells.iter().all(|a| cells.iter().all(|b| is_near(a, b)))
    };
    match &groups.filter(|cells| !is_l(cells)).collect::<Vec<_>>()[..] {
        [] => Some(None),
        [hole] if hole.len() == 1 => Some(Some(hole[0])),
        _ => None,
    }
}

fn labels(grid: &Grid) -> HashMap<Place, u64> {
    let rows = (0..).zip(grid);
    rows.flat_map(|(row, labels)| (0..).zip(labels).map(move |(col, &label)| ((row, col), label)))
        .collect()
}

/// If each label is one tile, or the hole: that hole.
pub fn judge_ids(grid: &Grid) -> Option<Option<Place>> {
    let mut cells = HashMap::<u64, Vec<Place>>::new();
    for (cell, label) in labels(grid) {
        cells.entry(label).or_default().push(cell);
    }
    judge(cells.into_values())
}

/// Likewise for each patch of one label.
pub fn judge_colours(grid: &Grid) -> Option<Option<Place>> {
    let mut left = labels(grid);
    judge(std::iter::from_fn(|| {
        let first = *left.keys().next()?;
        let (label, mut patch, mut next) = (left.remove(&first), vec![first], 0);
        while let Some(&(r, c)) = patch.get(next) {
            for near in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
                if left.get(&near).copied() == label {
                    left.remove(&near);
                    patch.push(near);
                }
            }
            next += 1;
        }
        Some(patch)
    }))
}

/// Likewise where 1 to 4 name the corner that a tile lacks, and any other label is the hole. The
/// first cell that is left can belong to only one tile of its shape.
pub fn judge_shapes(grid: &Grid) -> Option<Option<Place>> {
    let mut left: std::collections::BTreeMap<_, _> = labels(grid).into_iter().collect();
    let mut groups = Vec::new();
    while let Some(((r, c), label)) = left.pop_first() {
        let others = match label {
            1 => vec![(r + 1, c.checked_sub(1)?), (r + 1, c)],
            2 => vec![(r + 1, c), (r + 1, c + 1)],
            3 => vec![(r, c + 1), (r + 1, c + 1)],
            4 => vec![(r, c + 1), (r + 1, c)],
            _ => vec![],
        };
        if others.iter().any(|cell| left.remove(cell) != Some(label)) {
            return None;
        }
        groups.push([vec![(r, c)], others].concat());
    }
    judge(groups.into_iter())
}
