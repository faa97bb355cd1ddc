-- The times in which the bot ran but people could not play. Deadlines are extended by them.
CREATE TABLE outages (
    began       INTEGER NOT NULL,
    -- It affected the servers on this one of `shard_count` shards. Shard 0 of 1 is every server.
    shard       INTEGER NOT NULL,
    shard_count INTEGER NOT NULL,
    ended       INTEGER NOT NULL,
    PRIMARY KEY (began, shard, shard_count)
) STRICT, WITHOUT ROWID;
