//! What the coach plays for, and so the unit of its figures.

use super::learnt::network::probability;
use crate::engine::Rules;
use crate::engine::text::counted;

/// Each drop to come counts this much less than the one before, so that living for ever is worth [`SAFE`] drops.
pub const DISCOUNT: f32 = 1.0 - 1.0 / SAFE;
pub const SAFE: f32 = 100.0;

/// What a rating measures. A rating counts only what is still to come, and a higher one is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The points to come.
    Points,
    /// The turns to the target, negated.
    Turns,
    /// The drops to live, less [`SAFE`]: the slightest risk still shows in a float.
    Life,
    /// The worth of a board in free cells, where no network can say how long it will last.
    Room,
    /// The chance to win a match, in percent.
    Chance,
    /// The moves to a solution, where those can be counted.
    Moves,
}

impl Objective {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Points => "point",
            Self::Turns => "turn",
            Self::Life => "drop",
            Self::Room => "cell",
            Self::Chance => "percentage point",
            Self::Moves => "move",
        }
    }

    /// Whether a move's cost is given as a figure. In a match it depends so much on both players that no figure came
    /// near what play-outs find, so there a cost only ranks the moves.
    pub fn has_costs(self) -> bool {
        self != Self::Chance
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Points => "Expected final points",
            Self::Turns => "Expected turns in all",
            Self::Life => "Drops to live (100 is safe)",
            Self::Room => "Room on the board",
            Self::Chance => "Chance to win, in percent",
            Self::Moves => "Moves to the goal",
        }
    }

    /// Converts a network's output to a rating.
    pub fn of_output(self, output: f32) -> f32 {
        match self {
            Self::Life => -SAFE * probability(-4.0 * output),
            _ => self.per_output() * output,
        }
    }

    /// Returns about how much a rating changes for each unit of a network's output.
    pub fn per_output(self) -> f32 {
        match self {
            Self::Points => 1000.0,
            Self::Life => SAFE,
            Self::Turns | Self::Room | Self::Chance | Self::Moves => 4.0,
        }
    }

    /// Returns what a game has earned so far, on the scale of ratings.
    pub fn banked(self, game: &impl Rules) -> f32 {
        match self {
            Self::Points => game.score() as f32,
            Self::Turns | Self::Moves => -(game.turns() as f32),
            Self::Life | Self::Room | Self::Chance => 0.0,
        }
    }

    /// Returns the rating of a game that is over.
    pub fn at_the_end(self) -> f32 {
        if self == Self::Life { -SAFE } else { 0.0 }
    }

    /// Returns the figure that [`Objective::title`] names, for a game with this rating.
    pub fn forecast(self, game: &impl Rules, rating: f32) -> f32 {
        let total = self.banked(game) + rating;
        match self {
            Self::Points | Self::Room | Self::Chance => total.max(0.0),
            Self::Turns | Self::Moves => -total,
            Self::Life => (SAFE + total).clamp(0.0, SAFE),
        }
    }

    /// Rounds an amount for print. A weak player's costs are small, and need their second digit.
    pub fn rounded(self, amount: f32) -> f64 {
        let size = amount.abs();
        let amount = f64::from(amount);
        let rounded = match self {
            Self::Points if size >= 100.0 => (amount / 10.0).round() * 10.0,
            Self::Turns | Self::Room | Self::Life | Self::Chance if size < 10.0 => (amount * 10.0).round() / 10.0,
            _ => amount.round(),
        };
        // Minus zero would be printed with its sign.
        rounded + 0.0
    }

    /// Describes a gain, as in `score 120 points more`.
    pub fn gaining(self, amount: f32) -> String {
        if self.rounded(amount) == 0.0 {
            return "do a little better".into();
        }
        let amount = self.amount(amount);
        match self {
            Self::Points => format!("score {amount} more"),
            Self::Turns | Self::Moves => format!("save {amount}"),
            Self::Life => format!("last {amount} longer"),
            Self::Room => format!("be worth {amount} more"),
            Self::Chance => "win more often".into(),
        }
    }

    /// Describes a cost, as in `about 120 points`.
    pub fn roughly(self, amount: f32) -> String {
        if self.rounded(amount) == 0.0 { "a little".into() } else { format!("about {}", self.amount(amount)) }
    }

    /// Describes an amount, as in `120 points` or `0.4 turns`.
    pub fn amount(self, amount: f32) -> String {
        counted(self.rounded(amount), self.noun())
    }
}
