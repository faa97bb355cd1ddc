-- A tournament's standings are derived from the ledger.
CREATE TABLE tournaments (
    server     INTEGER NOT NULL,
    -- Counted for each server, from 1.
    number     INTEGER NOT NULL,
    -- Its terms, its stage and its games. It names no people.
    tournament BLOB NOT NULL,
    PRIMARY KEY (server, number)
) STRICT, WITHOUT ROWID;

-- The people who have entered each tournament.
CREATE TABLE tournament_entries (
    server INTEGER NOT NULL,
    number INTEGER NOT NULL,
    user   INTEGER NOT NULL,
    entry  BLOB NOT NULL,
    PRIMARY KEY (server, number, user),
    FOREIGN KEY (server, number) REFERENCES tournaments ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX tournament_entries_by_user ON tournament_entries (user);
