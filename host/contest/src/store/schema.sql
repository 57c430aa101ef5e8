-- This is a stored format: any change needs a new VERSION in database.rs, and a way up from the old one.

CREATE TABLE facts (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE interpreters (language TEXT PRIMARY KEY, module BLOB NOT NULL);

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    token_hash BLOB NOT NULL UNIQUE,
    banned INTEGER NOT NULL DEFAULT FALSE
);

-- Rows are never deleted, so an id is never given twice. Storage hangs on the id.
CREATE TABLE bots (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL REFERENCES people,
    name TEXT NOT NULL COLLATE NOCASE,
    version INTEGER REFERENCES versions,
    withdrawn INTEGER NOT NULL DEFAULT FALSE,
    disqualified INTEGER NOT NULL DEFAULT FALSE
);
CREATE UNIQUE INDEX bots_by_name ON bots (person, name) WHERE NOT withdrawn;
CREATE INDEX bots_by_person ON bots (person);
CREATE TABLE storage (bot INTEGER NOT NULL REFERENCES bots, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (bot, key));

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    bot INTEGER NOT NULL REFERENCES bots,
    number INTEGER NOT NULL,
    language TEXT NOT NULL,
    digest BLOB NOT NULL,
    size INTEGER NOT NULL,
    uploaded_at INTEGER NOT NULL,
    stalled TEXT,
    UNIQUE (bot, number)
);
-- What counts against a person's disk space. Old versions lose theirs.
CREATE TABLE code (version INTEGER PRIMARY KEY REFERENCES versions, weight INTEGER NOT NULL, report TEXT, bytes BLOB NOT NULL);

-- `seats` is a list of (version, result) in postcard.
CREATE TABLE matches (number INTEGER PRIMARY KEY AUTOINCREMENT, played_at INTEGER NOT NULL, digest BLOB NOT NULL, seats BLOB NOT NULL);
CREATE TABLE appearances (
    number INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    bot INTEGER NOT NULL,
    PRIMARY KEY (number, bot)
) WITHOUT ROWID;
CREATE INDEX appearances_by_bot ON appearances (bot, number);
-- `running_size` adds up this replay and all before it.
CREATE TABLE replays (
    running_size INTEGER PRIMARY KEY,
    number INTEGER NOT NULL UNIQUE REFERENCES matches ON DELETE CASCADE,
    bytes BLOB NOT NULL
);
