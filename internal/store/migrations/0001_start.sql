-- One dialect serves SQLite and PostgreSQL. Times are Unix milliseconds, and
-- 0 means never.

CREATE TABLE installations (
    id           BIGINT PRIMARY KEY,
    served_at    BIGINT NOT NULL DEFAULT 0,
    paused_until BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE subjects (
    id           TEXT PRIMARY KEY,
    installation BIGINT NOT NULL,
    repo_id      BIGINT NOT NULL,
    repo_owner   TEXT NOT NULL,
    repo_name    TEXT NOT NULL,
    kind         TEXT NOT NULL,
    number       BIGINT NOT NULL,
    sha          TEXT NOT NULL,
    branch       TEXT NOT NULL,
    base_sha     TEXT NOT NULL,
    base_branch  TEXT NOT NULL,
    delivery     TEXT NOT NULL,
    memo         TEXT NOT NULL DEFAULT '',
    wanted       BIGINT NOT NULL,
    done         BIGINT NOT NULL DEFAULT 0,
    behind_since BIGINT NOT NULL,
    attempts     BIGINT NOT NULL DEFAULT 0,
    crashes      BIGINT NOT NULL DEFAULT 0,
    not_before   BIGINT NOT NULL DEFAULT 0,
    again_at     BIGINT NOT NULL DEFAULT 0,
    abandoned    BOOLEAN NOT NULL DEFAULT FALSE,
    lease_token  TEXT NOT NULL DEFAULT '',
    lease_holder TEXT NOT NULL DEFAULT '',
    lease_until  BIGINT NOT NULL DEFAULT 0,
    touched_at   BIGINT NOT NULL
);
CREATE INDEX subjects_behind ON subjects (installation, behind_since) WHERE wanted > done;
CREATE INDEX subjects_again ON subjects (again_at) WHERE again_at > 0;

CREATE TABLE commands (
    subject      TEXT NOT NULL REFERENCES subjects (id) ON DELETE CASCADE,
    id           TEXT NOT NULL,
    position     BIGINT NOT NULL,
    kind         TEXT NOT NULL,
    sender       TEXT NOT NULL,
    comment_id   BIGINT NOT NULL,
    check_run_id BIGINT NOT NULL,
    action       TEXT NOT NULL,
    sha          TEXT NOT NULL,
    body         TEXT NOT NULL,
    finished     BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (subject, id)
);

CREATE TABLE acceptances (
    subject     TEXT NOT NULL REFERENCES subjects (id) ON DELETE CASCADE,
    root        TEXT NOT NULL,
    workspace   TEXT NOT NULL,
    rule        TEXT NOT NULL,
    target      TEXT NOT NULL,
    binding     TEXT NOT NULL,
    accepted_by TEXT NOT NULL,
    reason      TEXT NOT NULL,
    PRIMARY KEY (subject, root, workspace, rule, target, binding)
);

CREATE TABLE pairings (
    subject    TEXT NOT NULL REFERENCES subjects (id) ON DELETE CASCADE,
    root       TEXT NOT NULL,
    workspace  TEXT NOT NULL,
    from_addr  TEXT NOT NULL,
    to_addr    TEXT NOT NULL,
    paired     BOOLEAN NOT NULL,
    decided_by TEXT NOT NULL,
    PRIMARY KEY (subject, root, workspace, from_addr, to_addr)
);

CREATE TABLE heads (
    subject    TEXT NOT NULL REFERENCES subjects (id) ON DELETE CASCADE,
    sha        TEXT NOT NULL,
    first_seen BIGINT NOT NULL,
    conclusion TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (subject, sha)
);

CREATE TABLE suites (
    subject TEXT NOT NULL REFERENCES subjects (id) ON DELETE CASCADE,
    id      BIGINT NOT NULL,
    repo_id BIGINT NOT NULL,
    sha     TEXT NOT NULL,
    PRIMARY KEY (subject, id)
);
CREATE INDEX suites_commit ON suites (repo_id, sha);

CREATE TABLE probe (
    id      BIGINT PRIMARY KEY,
    padding TEXT NOT NULL
);
