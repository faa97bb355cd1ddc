-- Times are Unix seconds, as in the ledger. A season's ladder is derived from that.
CREATE TABLE seasons (
    server    INTEGER NOT NULL,
    -- Counted for each server, from 1.
    number    INTEGER NOT NULL,
    -- What a moderator has called it, or NULL.
    name      TEXT,
    channel   INTEGER NOT NULL,
    starts_at INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL,
    -- 'running', 'over', 'cancelled', or 'revising' while an annulled game's titles are awarded again.
    state     TEXT NOT NULL,
    PRIMARY KEY (server, number)
) STRICT, WITHOUT ROWID;

-- The champion and the class holders of each season that is over.
CREATE TABLE titles (
    server INTEGER NOT NULL,
    season INTEGER NOT NULL,
    -- NULL for the champion.
    class  TEXT,
    user   INTEGER NOT NULL,
    FOREIGN KEY (server, season) REFERENCES seasons ON DELETE CASCADE
) STRICT;

CREATE INDEX titles_by_season ON titles (server, season);
CREATE INDEX titles_by_user ON titles (user);
