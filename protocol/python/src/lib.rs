//! The native half of the Python package `astragal`. It turns Python's values into the engine's and
//! back, and holds no rules. `astragal/_native.pyi` gives the types of all that it exports.

mod arguments;
mod background;
mod encoding;
mod errors;
mod events;
mod game;
mod limits;
mod program;
mod record;
mod searcher;
mod values;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::encoding::{action_count, actions_of, choice_of, layout, legal_actions, observe};
    #[pymodule_export]
    use crate::events::event_parts;
    #[pymodule_export]
    use crate::game::{Game, View, ask};
    #[pymodule_export]
    use crate::program::{run_command, serve};
    #[pymodule_export]
    use crate::record::{Record, RecordReader, read_records};
    #[pymodule_export]
    use crate::searcher::Searcher;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_EVENTS: usize = astragal_engine::Game::MOST_EVENTS;
}
