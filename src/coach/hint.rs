//! What the coach has to say before a move.

/// The best move, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint<M> {
    pub choice: M,
    pub why: String,
}

/// A hint, or the sentence that says why there is none.
pub type Advice<M> = Result<Hint<M>, String>;
