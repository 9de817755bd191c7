//! A review as the browser's board shows it beside the game. `page/types.js` describes the fields.

use super::{Annotation, Review, figures};
use astragal_engine::Color;
use serde::Serialize;

/// The verdict, the graph, each side's sums, and every graded decision.
#[derive(Serialize)]
pub struct Digest {
    verdict: Vec<String>,
    graph: String,
    /// Each figure's name, then White's and Black's.
    sums: Vec<[String; 3]>,
    /// The worst first.
    mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
struct Mistake {
    index: usize,
    grade: &'static str,
    heading: String,
    cost: String,
}

impl Review {
    pub fn digest(&self) -> Digest {
        let [white, black] = Color::ALL.map(|side| figures(&self.totals(side)));
        let sum = |((name, white), (_, black))| [String::from(name), white, black];
        let mistake = |(index, judgement): (usize, &Annotation)| {
            Some(Mistake {
                index,
                grade: judgement.grade()?.name(),
                heading: self.heading(index, judgement),
                cost: judgement.cost(),
            })
        };
        Digest {
            verdict: self.verdict(),
            graph: self.graph(),
            sums: white.into_iter().zip(black).map(sum).collect(),
            mistakes: self.worst(usize::MAX).into_iter().filter_map(mistake).collect(),
        }
    }
}
