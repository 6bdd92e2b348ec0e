//! Throughput of the solver, the encoders and the writers.

use std::hint::black_box;
use std::io;

use divan::Bencher;
use divan::counter::{BytesCount, ItemsCount};
use tromino::{Board, Cell, Format, Layout, Options, Output, Width, Writer};

const K: u32 = 12;

fn main() {
    divan::main();
}

fn board(k: u32) -> Board {
    Board::new(k, Cell::new(5, 6)).unwrap()
}

fn bytes_of(output: &Output) -> BytesCount {
    BytesCount::new(output.byte_len().unwrap() as u64)
}

mod solver {
    use super::*;

    #[divan::bench(args = [1, 2], max_time = 1)]
    fn fill_by_threads(bencher: Bencher, threads: usize) {
        let mut cells = vec![1u32; 1 << (2 * K)];
        let options = Options::new().with_threads(threads);
        bencher
            .counter(ItemsCount::new(cells.len()))
            .bench_local(|| board(K).fill(black_box(&mut cells), &options).unwrap());
    }

    #[divan::bench(max_time = 1)]
    fn tiles(bencher: Bencher) {
        bencher
            .counter(ItemsCount::new(board(10).tile_count()))
            .bench(|| board(10).tiles().map(black_box).count());
    }

    #[divan::bench(counter = ItemsCount::new(1u32))]
    fn tile_at_k32() -> Option<tromino::Tile> {
        board(32).tile_at(black_box(Cell::new(3_000_000_000, 12_345))).unwrap()
    }
}

/// On one thread, with the bytes dropped.
mod encoders {
    use super::*;

    fn encode(bencher: Bencher, output: &Output) {
        let options = Options::new().with_threads(1);
        bencher.counter(bytes_of(output)).bench(|| output.write_to(io::sink(), &options).unwrap());
    }

    #[divan::bench(args = [Format::Text, Format::Csv, Format::Npy, Format::Tiles], max_time = 1)]
    fn format(bencher: Bencher, format: Format) {
        encode(bencher, &Output::new(board(K), format));
    }

    #[divan::bench(args = [8, 12, 40], max_time = 1)]
    fn width(bencher: Bencher, width: usize) {
        let layout = Layout::new().with_width(Width::Fixed(width));
        encode(bencher, &Output::new(board(K), Format::Text).with_layout(layout).unwrap());
    }
}

/// Text to a new file in the temporary folder.
#[divan::bench(args = [Writer::Auto, Writer::Buffered, Writer::Mmap], sample_count = 15)]
fn writers(bencher: Bencher, writer: Writer) {
    let output = Output::new(board(K), Format::Text);
    let options = Options::new().with_writer(writer);
    bencher
        .counter(bytes_of(&output))
        .with_inputs(|| tempfile::tempdir().unwrap())
        .bench_refs(|folder| output.write_path(folder.path().join("board"), &options).unwrap());
}
