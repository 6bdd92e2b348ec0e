//! The library's work stack, stopped after any number of steps.

use serde_json::{Value, json};
use tromino::{Work, WorkStack};
use wasm_bindgen::prelude::*;

use crate::board::{Board, describe};
use crate::{pair, sides};

/// A stack, and what it popped in the last step.
struct Worker {
    stack: WorkStack,
    in_hand: Option<Work>,
}

impl Worker {
    fn new(stack: WorkStack) -> Self {
        Self { stack, in_hand: None }
    }

    fn is_busy(&self) -> bool {
        !self.stack.pending().is_empty()
    }

    fn has_a_quadrant_on_top(&self) -> bool {
        matches!(self.stack.pending().last(), Some(Work::Quadrant(_)))
    }

    fn step(&mut self, laid: &mut Vec<u64>, pops: &mut u32) {
        self.in_hand = self.stack.step();
        *pops += u32::from(self.in_hand.is_some());
        if let Some(Work::Tile(tile)) = self.in_hand {
            laid.push(tile.id());
        }
    }

    fn to_json(&self) -> Value {
        let pending = self.stack.pending().iter().rev().map(|work| self.entry(work));
        json!({
            "inHand": self.in_hand.map(|work| self.entry(&work)),
            "pending": pending.collect::<Value>(),
        })
    }

    fn entry(&self, work: &Work) -> Value {
        let ids = self.stack.ids(work);
        match *work {
            Work::Quadrant(quadrant) => json!({
                "ids": [ids.start(), ids.end()],
                "origin": pair(quadrant.origin()),
                "size": sides(quadrant.size()),
                "taken": quadrant.taken().map(pair),
            }),
            Work::Tile(tile) => describe(tile),
            _ => Value::Null,
        }
    }
}

#[wasm_bindgen]
impl Board {
    /// The stacks after `count` steps or at the end, what each has in hand, and the IDs laid so far.
    /// `pops` counts the entries taken from all the stacks, which with one stack is the steps.
    ///
    /// If `is_shared`, the quadrants of the first split get a stack each, and these step together.
    /// The centre tile keeps its turn, before them or after.
    pub fn moment(&self, count: u32, is_shared: bool) -> Result<String, JsError> {
        let mut first = Worker::new(WorkStack::of(self.tiling()?));
        let mut helpers = Vec::<Worker>::new();
        let mut laid = Vec::new();
        let (mut steps, mut pops) = (0, 0);
        while steps < count && (first.is_busy() || helpers.iter().any(Worker::is_busy)) {
            while is_shared && steps > 0 && first.has_a_quadrant_on_top() {
                helpers.extend(first.stack.hand_over().map(Worker::new));
            }
            if helpers.iter().any(Worker::is_busy) {
                helpers.iter_mut().for_each(|helper| helper.step(&mut laid, &mut pops));
            } else {
                helpers.clear();
                first.step(&mut laid, &mut pops);
            }
            steps += 1;
        }
        let stacks: Value = match &helpers[..] {
            [] => json!([first.to_json()]),
            _ => helpers.iter().map(Worker::to_json).collect(),
        };
        let is_centre_waiting = !helpers.is_empty() && first.is_busy();
        let moment = json!({"steps": steps, "pops": pops, "laid": laid, "stacks": stacks, "isCentreWaiting": is_centre_waiting});
        Ok(moment.to_string())
    }
}
