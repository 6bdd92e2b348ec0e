//! The boards of an output that has several cases, so that they can be compared one by one.

/// Each run of lines that have as many labels, and no word. A square may follow another directly.
pub(crate) fn boards_in(lines: &[String]) -> Vec<String> {
    let rows: Vec<_> = lines.iter().map(|line| after_any_prompt(line)).collect();
    let mut boards = Vec::new();
    for run in rows.chunk_by(|a, b| width_of(a) == width_of(b)) {
        let cols = width_of(run[0]);
        if cols > 1 && run.len() > 1 {
            let height =
                if cols.is_power_of_two() && run.len() % cols == 0 { cols } else { run.len() };
            boards.extend(run.chunks(height).map(|board| board.join("\n") + "\n"));
        }
    }
    boards
}

fn after_any_prompt(line: &str) -> &str {
    line.rsplit([':', '：', '?']).next().unwrap_or(line)
}

/// 0 for a line with a word. Where there is no space, each character is a label.
fn width_of(line: &str) -> usize {
    let is_word = |label: &&str| label.matches(char::is_alphabetic).count() > 1;
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [touching] if touching.is_ascii() => touching.len(),
        ref labels if labels.iter().any(is_word) => 0,
        ref labels => labels.len(),
    }
}
