//! The library's work stack, stopped after any number of steps.

use serde_json::{Value, json};
use tromino::{Work, WorkStack};
use wasm_bindgen::prelude::*;

use crate::board::{Board, describe};
use crate::pair;

#[wasm_bindgen]
impl Board {
    /// The stacks after `count` steps or at the end, what each has in hand, and the IDs laid so far.
    ///
    /// If `is_shared`, the quadrants of the first split get a stack each, and these step together.
    pub fn moment(&self, count: u32, is_shared: bool) -> Result<String, JsError> {
        let mut stacks = vec![(WorkStack::of(self.tiling()?), None)];
        let mut laid = Vec::new();
        let mut steps = 0;
        while steps < count && stacks.iter().any(|(stack, _)| !stack.pending().is_empty()) {
            if is_shared && steps == 1 {
                let (first, _) = stacks.remove(0);
                stacks = shared(first, &mut laid).into_iter().map(|stack| (stack, None)).collect();
            }
            for (stack, in_hand) in &mut stacks {
                *in_hand = stack.step();
                if let Some(Work::Tile(tile)) = in_hand {
                    laid.push(tile.id());
                }
            }
            steps += 1;
        }
        let stacks = stacks.iter().map(|(stack, in_hand)| {
            json!({
                "inHand": in_hand.map(|work| entry(stack, &work)),
                "pending": stack.pending().iter().rev().map(|work| entry(stack, work)).collect::<Value>(),
            })
        });
        Ok(json!({"steps": steps, "laid": laid, "stacks": stacks.collect::<Value>()}).to_string())
    }
}

/// A stack for each quadrant, with the centre tile laid. A block has only tiles, and stays as it is.
fn shared(mut stack: WorkStack, laid: &mut Vec<u64>) -> Vec<WorkStack> {
    if stack.pending().iter().all(|work| matches!(work, Work::Tile(_))) {
        return vec![stack];
    }
    let mut stacks = Vec::new();
    while let Some(own) = stack.hand_over() {
        match own.pending() {
            [Work::Tile(centre)] => laid.push(centre.id()),
            _ => stacks.push(own),
        }
    }
    stacks
}

fn entry(stack: &WorkStack, work: &Work) -> Value {
    let ids = stack.ids(work);
    match *work {
        Work::Quadrant(quadrant) => json!({
            "ids": [ids.start(), ids.end()],
            "origin": pair(quadrant.origin()),
            "size": [quadrant.size().rows(), quadrant.size().cols()],
            "taken": quadrant.taken().map(pair),
        }),
        Work::Tile(tile) => describe(tile),
        _ => Value::Null,
    }
}
