//! Who plays whom in the qualifying games. There is no I/O here.
//!
//! People are numbered by a draw, and there are as many tables as people. Table `t` seats those
//! numbered `t` plus each of four offsets, counting round. So for any number of people, every table
//! is full, nobody has a bye, and everyone has each place in the turn order once.

/// How many qualifying games each person plays, which is also how many people a table seats.
pub const QUALIFYING_GAMES: usize = 4;
/// No larger offset is needed: from 13 people up, 0, 1, 4 and 6 repeat no meeting.
const LARGEST_OFFSET: usize = 12;

type Table = [usize; QUALIFYING_GAMES];

/// The people at table number `table`, in turn order. `people` must be four or more.
pub(super) fn table(people: usize, table: usize) -> Table {
    offsets(people).map(|offset| (table + offset) % people)
}

/// The offsets that spread a person's meetings most evenly over their rivals.
fn offsets(people: usize) -> Table {
    let last = LARGEST_OFFSET.min(people - 1);
    let candidates = (1..=last).flat_map(|second| {
        (second + 1..=last)
            .flat_map(move |third| (third + 1..=last).map(move |fourth| [0, second, third, fourth]))
    });
    candidates.min_by_key(|offsets| unevenness(people, offsets)).unwrap_or([0, 1, 2, 3])
}

/// The sum of the squares of how often a person meets each rival.
fn unevenness(people: usize, offsets: &Table) -> usize {
    let mut meetings = vec![0; people];
    for own in offsets {
        for rival in offsets.iter().filter(|rival| *rival != own) {
            meetings[(people + rival - own) % people] += 1;
        }
    }
    meetings.iter().map(|count| count * count).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_has_each_place_in_the_turn_order_once_and_meets_as_many_rivals_as_can_be() {
        for people in 4..=64 {
            let tables: Vec<_> = (0..people).map(|number| table(people, number)).collect();
            for person in 0..people {
                let place = |table: &Table| table.iter().position(|seated| *seated == person);
                let mut places: Vec<_> = tables.iter().filter_map(place).collect();
                places.sort_unstable();
                assert_eq!(places, [0, 1, 2, 3], "{people} people");

                let own_tables = tables.iter().filter(|table| table.contains(&person));
                let mut rivals: Vec<_> = own_tables.flatten().filter(|it| **it != person).collect();
                assert_eq!(rivals.len(), 12, "{people} people: someone is seated twice");
                rivals.sort_unstable();
                rivals.dedup();
                assert_eq!(rivals.len(), 12.min(people - 1), "{people} people");
            }
        }
    }
}
