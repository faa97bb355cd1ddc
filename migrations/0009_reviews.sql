-- A finished game's review, from the first time that someone asked for it. It names seats and never
-- people. A row goes when its game does.
CREATE TABLE reviews (
    game     INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    document BLOB NOT NULL
) STRICT;
