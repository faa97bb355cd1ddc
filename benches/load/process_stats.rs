//! Memory and CPU figures from Linux's `/proc`, and percentiles.

use std::fs::read_to_string;
use std::time::Duration;

use anyhow::{Context, Result};

/// The unit of the times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub struct Process(pub u32);

impl Process {
    pub fn this() -> Self {
        Self(std::process::id())
    }

    /// Its resident memory, in MB.
    pub fn resident(self) -> Result<f64> {
        self.megabytes("VmRSS:")
    }

    /// Its peak resident memory, in MB.
    pub fn peak(self) -> Result<f64> {
        self.megabytes("VmHWM:")
    }

    /// Its CPU time so far, user and system.
    pub fn cpu(self) -> Result<Duration> {
        let stat = read_to_string(format!("/proc/{}/stat", self.0))?;
        let (_, fields) = stat.rsplit_once(')').context("no name in a process's stat")?;
        ticks(fields.split_whitespace().skip(11).take(2))
    }

    fn megabytes(self, key: &str) -> Result<f64> {
        let status = read_to_string(format!("/proc/{}/status", self.0))?;
        let kibibytes =
            status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
        Ok(kibibytes.with_context(|| format!("no {key}"))?.parse::<f64>()? * 1024. / 1e6)
    }
}

/// The CPU time of all processes so far, including time stolen by a hypervisor.
pub fn machine_cpu() -> Result<Duration> {
    let stat = read_to_string("/proc/stat")?;
    let fields: Vec<_> = stat.split_whitespace().take(9).collect();
    let [_, user, nice, system, _idle, _waiting, irq, soft_irq, stolen] = fields[..] else {
        anyhow::bail!("/proc/stat is too short");
    };
    ticks([user, nice, system, irq, soft_irq, stolen].into_iter())
}

fn ticks<'a>(fields: impl Iterator<Item = &'a str>) -> Result<Duration> {
    fields.map(|field| Ok(TICK * field.parse()?)).sum()
}

/// The nearest-rank percentile of `values`, which it sorts. Returns the default if there are none.
pub fn percentile<T: Ord + Copy + Default>(values: &mut [T], percent: usize) -> T {
    values.sort_unstable();
    let rank = (values.len() * percent).div_ceil(100);
    values.get(rank.saturating_sub(1)).copied().unwrap_or_default()
}
