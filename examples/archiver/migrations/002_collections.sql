-- schema.go has renamed documents to documents_1, and made the two collections.

-- The last number given in each collection. None is used twice.
CREATE TABLE counters (collection TEXT PRIMARY KEY, last INTEGER NOT NULL) STRICT;
INSERT INTO counters VALUES
    ('documents', coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'documents_1'), 0)),
    ('document_events', coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'events'), 0));

-- upgrade.go adds the payloads and the new kinds.
INSERT INTO document_events (id, number, document, kind, detail, created)
SELECT id, id, document_id, kind, detail, strftime('%Y-%m-%d %H:%M:%fZ', at) FROM events ORDER BY id;

INSERT INTO documents (id, number, sha256, original_name, key, source, missing, reason, fields, extractor, note, status, created)
SELECT id, id, sha256, original_name, key, source, missing, reason, fields, extractor, note,
    CASE
        WHEN reason <> '' THEN 'pending'
        WHEN EXISTS (SELECT 1 FROM events WHERE document_id = d.id AND kind = 'corrected') THEN 'validated'
        ELSE 'processed'
    END,
    coalesce((SELECT strftime('%Y-%m-%d %H:%M:%fZ', min(at)) FROM events WHERE document_id = d.id), '')
FROM documents_1 d ORDER BY id;

DROP TABLE events;
DROP TABLE documents_1;

PRAGMA user_version = 2;
