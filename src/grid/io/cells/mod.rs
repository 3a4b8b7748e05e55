//! From what cells hold to what they mean, whatever the form of the file.

pub(super) mod inventory;
pub(super) mod legend;
pub(super) mod rows;
mod settled;
pub(super) mod value;
pub(super) mod weights;
