-- How long each game took that was played to its end, for the estimate in a lobby. A row goes when
-- its game does.
CREATE TABLE game_lengths (
    game   INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    server INTEGER NOT NULL,
    -- In seconds.
    pace   INTEGER NOT NULL,
    -- Its length in seconds, divided by its people and by the typical rounds of its format.
    wait   INTEGER NOT NULL
) STRICT;

CREATE INDEX game_lengths_by_server ON game_lengths (server, game);
