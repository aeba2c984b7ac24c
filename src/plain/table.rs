//! The friends' table in line mode: a line for each daily, for the week and for each record.

use crate::engine::text::counted;
use crate::games::Daily;
use crate::progress::{Entry, Row, Table};

pub fn table_in_words(table: &Table) -> String {
    let mut lines = vec![table.date.strftime("%A %Y-%m-%d").to_string()];
    let result = |(row, entry): (&Row, &Entry)| {
        let remark = entry.why_no_points().map_or(String::new(), |why| format!(" ({why})"));
        format!("{}. {} {}{remark}", entry.place, row.label, entry.figure())
    };
    for daily in Daily::all() {
        let results: Vec<String> = table.column(daily).into_iter().map(result).collect();
        let results = if results.is_empty() { "not played yet".into() } else { results.join(", ") };
        lines.push(format!("{}: {results}", daily.name()));
    }
    let points = |row: &Row| format!("{}. {} {}", row.place, row.label, counted(row.week, "point"));
    lines.push(format!("Week: {}", table.rows.iter().map(points).collect::<Vec<_>>().join(", ")));
    lines.extend(table.last_week_in_words());
    let friends = table.rows.iter().filter(|row| !row.is_you);
    lines.extend(friends.map(|row| format!("Against {}: {}.", row.label, row.tally)));
    if !table.has_friends() {
        lines.push(
            "No friends yet: 'tilefall friends add' takes in their days, and 'tilefall share --day' prints yours."
                .into(),
        );
    }
    lines.join("\n")
}
