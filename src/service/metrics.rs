//! What an operator can watch.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

#[derive(Default)]
pub(super) struct Metrics {
    pub interactions: Counter,
    pub unreadable_interactions: Counter,
    pub changes: Counter,
    pub games_read: Counter,
    pub games_opened: Counter,
    pub games_ended: Counter,
    pub games_parked: Counter,
    pub requests: Counter,
    pub failed_requests: Counter,
    pub workers: Gauge,
}

impl Metrics {
    /// The live counts, for Prometheus.
    pub fn registry(&self) -> Registry {
        let mut registry = Registry::with_prefix("ludo");
        for (name, help, counter) in [
            ("interactions", "Clicks and commands received", &self.interactions),
            (
                "unreadable_interactions",
                "Gateway events that could not be parsed",
                &self.unreadable_interactions,
            ),
            ("changes", "Changes to games that were stored", &self.changes),
            ("games_read", "Snapshots of games that were decoded", &self.games_read),
            ("games_opened", "Lobbies and practice games opened", &self.games_opened),
            ("games_ended", "Lobbies and games that ended", &self.games_ended),
            ("games_parked", "Games whose channel was lost", &self.games_parked),
            ("delivery_calls", "Calls to Discord that delivery made", &self.requests),
            ("delivery_failures", "Delivery calls that failed", &self.failed_requests),
        ] {
            registry.register(name, help, counter.clone());
        }
        registry.register("workers", "Games with work in flight", self.workers.clone());
        registry
    }
}
