//! Hints and reviews for Slide.

mod blind;
mod classic;
mod method;
mod route;
mod run;
mod stages;
#[cfg(test)]
mod tests;
