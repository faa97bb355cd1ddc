-- Times are milliseconds of table time, which is Unix time less clock.downtime.
-- Documents are lines of JSON, each [format, value]. A BLOB of them is compressed with zlib.

-- "Ludo" in ASCII.
PRAGMA application_id = 1282761839;

CREATE TABLE clock (
    id        INTEGER PRIMARY KEY CHECK (id = 1),
    -- The Unix time at which the bot was last known to run.
    heartbeat INTEGER NOT NULL,
    downtime  INTEGER NOT NULL
) STRICT;

CREATE TABLE games (
    -- Never reused, as old buttons carry it.
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    version   INTEGER NOT NULL,
    -- NULL for a practice game.
    server    INTEGER,
    channel   INTEGER NOT NULL,
    -- Whether it holds its channel: it is neither over nor set aside.
    open      INTEGER NOT NULL,
    -- When its next timer ends.
    due_at    INTEGER,
    -- When to play its computer turns and deliver its messages. NULL if nothing is owed.
    owed_at   INTEGER,
    -- When it ended or was set aside. It is pruned a set time later.
    closed_at INTEGER,
    -- What has been delivered, or NULL before the first attempt.
    outbox    TEXT,
    state     BLOB NOT NULL
) STRICT;

CREATE UNIQUE INDEX one_open_game_per_channel ON games (channel) WHERE open;
CREATE INDEX games_by_channel ON games (channel);
CREATE INDEX open_games_by_server ON games (server) WHERE open;
CREATE INDEX games_by_due ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_by_owed ON games (owed_at) WHERE owed_at IS NOT NULL;
CREATE INDEX games_by_closed ON games (closed_at) WHERE closed_at IS NOT NULL;

-- Who is seated where. The game's state is the authority, and this is its index.
CREATE TABLE members (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user INTEGER NOT NULL,
    open INTEGER NOT NULL,
    PRIMARY KEY (game, user)
) STRICT, WITHOUT ROWID;

CREATE INDEX members_by_user ON members (user, open);

CREATE TRIGGER members_follow_their_game AFTER UPDATE OF open ON games WHEN new.open != old.open
BEGIN
    UPDATE members SET open = new.open WHERE game = new.id;
END;

-- A row for each change while a game lasts. At its end they are packed into one.
CREATE TABLE history (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The number of the row's last entry.
    last    INTEGER NOT NULL,
    entries BLOB NOT NULL,
    -- The positions in which turns began, for the replay.
    frames  BLOB,
    PRIMARY KEY (game, last)
) STRICT;

CREATE TABLE people (
    user        INTEGER PRIMARY KEY,
    preferences TEXT,
    dm_channel  INTEGER,
    -- How many messages the bot has sent there.
    dms_sent    INTEGER NOT NULL DEFAULT 0,
    -- Whether they have yet to be told that their DMs are closed.
    warn_of_dms INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE servers (
    server   INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
) STRICT;

CREATE TABLE standings (
    server      INTEGER NOT NULL,
    user        INTEGER NOT NULL,
    name        TEXT NOT NULL,
    games       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    rated_games INTEGER NOT NULL,
    skill       REAL NOT NULL,
    uncertainty REAL NOT NULL,
    rating      INTEGER NOT NULL,
    PRIMARY KEY (server, user)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_by_rating ON standings (server, rating) WHERE rated_games > 0;
CREATE INDEX standings_by_user ON standings (user);
