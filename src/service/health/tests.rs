use super::*;

const SECOND_SHARD: Shard = Shard { index: 1, count: 2 };
const ON_SECOND_SHARD: Option<ServerId> = Some(ServerId(1 << 22));
const ON_FIRST_SHARD: Option<ServerId> = Some(ServerId(2 << 22));

fn second(number: i64) -> Moment {
    Moment(number * 1000)
}

/// Each outage is a problem, and the seconds at which it began and ended.
fn health_after(outages: &[(Problem, i64, i64)]) -> Arc<Health> {
    let health = Health::new(Arc::default());
    for &(problem, began, ended) in outages {
        health.begin_at(problem, second(began));
        health.end_at(problem, second(ended));
    }
    health
}

#[test]
fn overlapping_outages_count_once_and_only_on_their_own_shard() {
    let health =
        health_after(&[(Problem::ShardDown(SECOND_SHARD), 20, 50), (Problem::ApiDown, 10, 30)]);
    assert_eq!(health.time_lost(ON_SECOND_SHARD, second(0), second(100)).as_secs(), 40);
    assert_eq!(health.time_lost(ON_FIRST_SHARD, second(0), second(100)).as_secs(), 20);
}

#[test]
fn only_the_part_of_an_outage_after_a_games_last_change_counts() {
    let health = health_after(&[(Problem::ApiDown, 0, 5), (Problem::ApiDown, 10, 30)]);
    assert_eq!(health.time_lost(None, second(25), second(100)).as_secs(), 5);
    assert_eq!(health.time_lost(None, second(30), second(100)), Duration::ZERO);
}

#[test]
fn an_outage_that_lasts_counts_from_its_first_report_until_now() {
    let health = health_after(&[]);
    assert!(health.begin_at(Problem::RepliesFail, second(10)));
    assert!(!health.begin_at(Problem::RepliesFail, second(40)));
    assert_eq!(health.time_lost(None, second(0), second(100)).as_secs(), 90);
    assert!(health.is_stopped(ON_FIRST_SHARD));
}
