-- +goose Up

-- One vector for a whole file keeps too few positions for phrases, and
-- PostgreSQL's parser follows the database's locale. The program now finds the
-- words itself, and indexes them in passages.
ALTER TABLE file_text_extracts
    DROP COLUMN search,
    ADD COLUMN title     text NOT NULL DEFAULT '',
    ADD COLUMN structure jsonb NOT NULL DEFAULT '{}',    -- sections, outline and attachments, for citations
    ADD COLUMN reading   jsonb,                          -- how it was read, for the sweep; null if by version 1
    ADD COLUMN indexed   boolean NOT NULL DEFAULT false; -- its passages are written
DROP FUNCTION searchable;

-- Every command indexes these rows from their stored text before it starts.
CREATE INDEX file_text_extracts_unindexed ON file_text_extracts (file_id) WHERE NOT indexed;

CREATE TABLE passages (
    file_id  bigint NOT NULL REFERENCES file_text_extracts ON DELETE CASCADE,
    field    text NOT NULL CHECK (field IN ('name', 'title', 'text', 'attachments')),
    start    integer NOT NULL, -- in bytes of the field, from 0
    length   integer NOT NULL,
    language text NOT NULL,    -- the file's
    vector   tsvector NOT NULL,
    PRIMARY KEY (file_id, field, start)
) WITH (toast_tuple_target = 8160); -- ranking reads every vector that matches, so they stay in their rows
-- With the default 4 MB of entries waiting after a load, the planner would read the whole table instead.
CREATE INDEX passages_vector ON passages USING gin (vector) WITH (gin_pending_list_limit = 256);

-- For add -sync. A B-tree would refuse a very long name.
CREATE INDEX files_name ON files USING hash (name);

-- Each worker now sweeps by its own clock, so nothing would run these.
DELETE FROM river_job WHERE kind = 'sweep';
