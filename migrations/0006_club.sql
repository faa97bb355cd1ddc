-- Work that belongs to no game, and when it is next due.
CREATE TABLE jobs (
    server  INTEGER NOT NULL,
    -- What to do, as JSON.
    job     TEXT NOT NULL,
    due_at  INTEGER NOT NULL,
    -- Goes up whenever the job is asked for, so that a request during a run is not lost.
    version INTEGER NOT NULL,
    -- Whether it waits for a date. Downtime moves a date on the service's clock, so each start
    -- runs these jobs again.
    dated   INTEGER NOT NULL,
    PRIMARY KEY (server, job)
) STRICT, WITHOUT ROWID;

CREATE INDEX jobs_by_due ON jobs (due_at);

-- Messages that belong to no game.
CREATE TABLE posts (
    server   INTEGER NOT NULL,
    -- What it shows, as JSON.
    post     TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    -- Goes up whenever what it shows has changed.
    version  INTEGER NOT NULL,
    -- Whether the row is deleted once this version has been delivered.
    finished INTEGER NOT NULL,
    -- What has been delivered, or NULL before the first attempt.
    outbox   TEXT,
    PRIMARY KEY (server, post)
) STRICT, WITHOUT ROWID;

-- How many seats anyone may join or claim. It is copied from the snapshot whenever that changes.
ALTER TABLE games ADD COLUMN open_seats INTEGER NOT NULL DEFAULT 0;

CREATE TABLE clubs (
    server INTEGER PRIMARY KEY,
    club   TEXT NOT NULL
) STRICT;

-- The people who wait for a game in each club.
CREATE TABLE queue (
    server INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    user   INTEGER NOT NULL,
    entry  BLOB NOT NULL,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;

CREATE INDEX queue_by_user ON queue (user);

-- The games that a queue has started.
CREATE TABLE queue_games (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE
) STRICT;
