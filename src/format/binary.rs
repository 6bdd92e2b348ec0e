//! Cells as little-endian integers, for `raw` and `npy`.

use super::Room;
use super::grid::GridFormat;
use crate::board::{Board, Rect};
use crate::solver::Stamp;

pub(super) struct Binary {
    id_bytes: usize,
}

impl Binary {
    pub(super) fn new(board: &Board) -> Self {
        Self { id_bytes: Self::id_bytes(board) }
    }

    pub(super) fn id_bytes(board: &Board) -> usize {
        if u32::try_from(board.tile_count()).is_ok() { 4 } else { 8 }
    }
}

fn store_all<const N: usize>(
    template: &[u16],
    out: &mut [u8],
    encode: impl Fn(u16) -> [u8; N],
) -> usize {
    let (ids, _) = out[..template.len() * N].as_chunks_mut();
    for (id, &local) in ids.iter_mut().zip(template) {
        *id = encode(local);
    }
    template.len() * N
}

impl Stamp for Binary {
    type Local = u16;
    type Base = u64;
    type Out = u8;

    fn prepare(&self, base: u64, _last_id: u64) -> u64 {
        base
    }

    #[inline]
    fn run(&self, &base: &u64, template: &[u16], count: usize, out: &mut [u8]) -> usize {
        match self.id_bytes {
            4 => store_all(&template[..count], out, |local| {
                (base as u32 + u32::from(local)).to_le_bytes()
            }),
            _ => {
                store_all(&template[..count], out, |local| (base + u64::from(local)).to_le_bytes())
            }
        }
    }

    #[inline]
    fn single(&self, id: u64, out: &mut [u8]) -> usize {
        out[..8].copy_from_slice(&id.to_le_bytes());
        self.id_bytes
    }
}

impl GridFormat for Binary {
    fn room(&self) -> Room {
        Room { per_item: self.id_bytes, spare: 8 }
    }

    fn byte_len(&self, _board: &Board, cells: &Rect, _row_ends: u64) -> u128 {
        cells.cell_count() * self.id_bytes as u128
    }

    fn end_row(&self, _out: &mut [u8], written: usize) -> usize {
        written
    }
}
