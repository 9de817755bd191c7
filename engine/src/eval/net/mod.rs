//! The evaluation networks.
//!
//! The first layer is summed twice, once as each side sees the inputs. Each unit is clipped to
//! [0, 1] and squared, and the two halves, the mover's first, feed the outputs: the lead, and how
//! drawish the position is. They may also feed a small second layer, whose units are clipped and add
//! to the same outputs. The number of pieces chooses one of several *buckets* of output weights.

mod accumulator;
mod embedded;
mod file;
mod material;
mod row;
mod shape;
mod weights;

pub use accumulator::{Accumulator, logistic};
pub use embedded::{missing_net, supply_net};
pub use file::{MOST_BYTES, checksum};
pub use row::Row;
pub use shape::{BUCKETS, InputSet, OUTPUTS, Output, Section, Shape, bucket_of};
pub use weights::Net;
