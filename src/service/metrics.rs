//! What an operator can watch.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

use super::Service;

#[derive(Default)]
pub(super) struct Metrics {
    pub interactions: Counter,
    pub changes: Counter,
    pub games_opened: Counter,
    pub games_ended: Counter,
    pub games_parked: Counter,
    pub calls: Counter,
    pub failed_calls: Counter,
    pub workers: Gauge,
}

impl Service {
    /// The live counts, for Prometheus.
    pub fn metrics(&self) -> Registry {
        let metrics = &self.0.metrics;
        let mut registry = Registry::with_prefix("ludo");
        for (name, help, counter) in [
            ("interactions", "Clicks and commands received", &metrics.interactions),
            ("changes", "Changes to games that were stored", &metrics.changes),
            ("games_opened", "Lobbies and practice games opened", &metrics.games_opened),
            ("games_ended", "Lobbies and games that ended", &metrics.games_ended),
            ("games_parked", "Games whose channel was lost", &metrics.games_parked),
            ("delivery_calls", "Calls to Discord that delivery made", &metrics.calls),
            ("delivery_failures", "Delivery calls that failed", &metrics.failed_calls),
        ] {
            registry.register(name, help, counter.clone());
        }
        registry.register("workers", "Games with work in flight", metrics.workers.clone());
        registry
    }
}
