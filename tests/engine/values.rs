//! The parsers of flag values.

use crate::common::seeded;
use proptest::prelude::*;
use tromino::{Cell, QuadrantOrder, Shard, Width};

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_cell_is_exactly_two_numbers(
        numbers in prop::collection::vec(-2..i128::from(u64::MAX) * 5 / 4, 1..4),
        comma in " ?[,，] ?",
    ) {
        let text = numbers.iter().map(i128::to_string).collect::<Vec<_>>().join(&comma);
        let expected = match numbers[..] {
            [row, col] => row.try_into().ok().zip(col.try_into().ok()),
            _ => None,
        };
        prop_assert_eq!(text.parse::<Cell>().ok().map(|cell| (cell.row(), cell.col())), expected);
    }

    #[test]
    fn a_shard_is_one_of_its_parts(part in -1..6, parts in -1..6) {
        let text = format!("{part}/{parts}");
        let read = text.parse::<Shard>().ok().map(|shard| shard.to_string());
        prop_assert_eq!(read, (1..=parts).contains(&part).then_some(text));
    }

    #[test]
    fn an_order_names_each_quadrant_once(names in prop::collection::vec("[tbT][lr]", 3..6)) {
        let mut sorted: Vec<_> = names.iter().map(|name| name.to_lowercase()).collect();
        sorted.sort();
        let read = names.join(",").parse::<QuadrantOrder>().ok().map(|order| order.to_string());
        let is_order = sorted == ["bl", "br", "tl", "tr"];
        prop_assert_eq!(read, is_order.then(|| names.join(",").to_lowercase()));
    }

    #[test]
    fn a_width_is_a_number_or_auto(text in "[1-9][0-9]{0,2}|-[0-9]|[aA]uto?|[0-9]x|") {
        let is_width = text.parse::<u16>().is_ok() || text.to_lowercase() == "auto";
        let read = text.parse::<Width>().ok().map(|width| width.to_string());
        prop_assert_eq!(read, is_width.then(|| text.to_lowercase()));
    }
}

#[cfg(feature = "cli")]
proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_range_gives_its_rows_or_is_refused(
        start in prop::option::of(-1..10),
        dots in prop::sample::select(vec!["..", "..", "..", "...", ":", "..="]),
        end in prop::option::of(-1..10),
    ) {
        let typed = |bound: Option<i32>| bound.map_or(String::new(), |bound| bound.to_string());
        let solve = format!("solve -k 3 --rows {}{dots}{}", typed(start), typed(end));
        let outcome = crate::common::command::Scratch::new().run(&solve);
        let (start, end) = (start.unwrap_or(0), end.unwrap_or(8));
        if dots == ".." && 0 <= start && start < end && end <= 8 {
            let grid = crate::common::reference::Problem::new(3, (0, 0)).grid();
            let rows = grid[start as usize..end as usize].to_vec();
            prop_assert_eq!(outcome.ok(), crate::common::reference::plain_text(&rows));
        } else {
            outcome.refused("..");
        }
    }
}
