-- What a review has seen of a commit's CI: which events matter, and the
-- uploads, which must outlive their artifacts.

ALTER TABLE heads ADD COLUMN watch TEXT NOT NULL DEFAULT '';
CREATE INDEX heads_commit ON heads (sha);
CREATE INDEX subjects_groups ON subjects (repo_id) WHERE kind = 'group';

CREATE TABLE uploads (
    subject     TEXT NOT NULL REFERENCES subjects (id) ON DELETE CASCADE,
    sha         TEXT NOT NULL,
    id          TEXT NOT NULL,
    description TEXT NOT NULL,
    packed_plan BYTEA,
    PRIMARY KEY (subject, sha, id)
);
