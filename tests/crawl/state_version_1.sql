BEGIN TRANSACTION;
CREATE TABLE ledger_runs (
        id TEXT PRIMARY KEY, job TEXT NOT NULL, started DOUBLE PRECISION NOT NULL, summary TEXT);
INSERT INTO "ledger_runs" VALUES('old','{"wrappers": {"": {"format": 1, "name": "shop", "next": {"css": "a.next"}, "buckets": [{"name": "item", "css": "ul.items > li", "many": true, "children": [{"name": "title", "css": "a", "key": true}]}]}}, "options": {}, "sources": ["http://127.0.0.1:45937/list/1"], "keywords": [], "raw": false, "trusted": true, "downloads": null, "stylesheet": null}',1.79890124510421681408e+09,'{"pages": 3, "records": 2, "failed": 1, "left_out": 0, "ends": {"a page failed": 1}}');
CREATE TABLE ledger_tasks (
        run TEXT NOT NULL, key TEXT NOT NULL, task TEXT NOT NULL, start BIGINT,
        later INTEGER NOT NULL, seed BIGINT NOT NULL, depth INTEGER NOT NULL, place INTEGER NOT NULL,
        state INTEGER NOT NULL DEFAULT 0, due DOUBLE PRECISION NOT NULL DEFAULT 0,
        attempts INTEGER NOT NULL DEFAULT 0, claims INTEGER NOT NULL DEFAULT 0,
        repeat TEXT, outcome TEXT, PRIMARY KEY (run, key));
INSERT INTO "ledger_tasks" VALUES('old','d8f2714197e996a5ccdeff96e051db0c','{"kind": "page", "url": "http://127.0.0.1:45937/list/1", "via": "start", "public": false, "chain": "0"}',0,1,0,0,0,1,2.79890124529574394222e+09,0,1,'7df85517420971504048eb15a53b8edb','[[{"address": "http://127.0.0.1:45937/list/1", "status": "ok", "records": [{"title": "Item 1"}, {"title": "Item 2"}], "reason": "", "problems": [], "dropped": 0, "followed": [], "digest": "8d2699410561e664ca4837a5f6c2a126", "time": 1798901245.3105278}], [["161ad889c0093412b184c808c85425c4", "next"]], "", {}, ""]');
INSERT INTO "ledger_tasks" VALUES('old','161ad889c0093412b184c808c85425c4','{"kind": "page", "url": "http://127.0.0.1:45937/list/2", "via": "next", "referer": "http://127.0.0.1:45937/list/1", "public": false, "chain": "0", "depth": 1}',NULL,0,0,1,0,1,2.79890124531453084936e+09,0,1,NULL,'[[{"address": "http://127.0.0.1:45937/list/2", "status": "empty", "records": [], "reason": "", "problems": [], "dropped": 0, "followed": [], "digest": "", "time": 1798901245.3216417}], [["cfaef1543248b7d80bafa1c89022298e", "next"]], "", {}, ""]');
INSERT INTO "ledger_tasks" VALUES('old','cfaef1543248b7d80bafa1c89022298e','{"kind": "page", "url": "http://127.0.0.1:45937/list/3", "via": "next", "referer": "http://127.0.0.1:45937/list/2", "public": false, "chain": "0", "barren": true, "depth": 2}',NULL,0,0,2,0,2,2.79890124532259845736e+09,0,1,NULL,'[[{"address": "http://127.0.0.1:45937/list/3", "status": "failed", "records": [], "reason": "the site answered 404 Not Found", "problems": [], "dropped": 0, "followed": [], "digest": "", "time": 0.0}], [], "a page failed", {}, ""]');
CREATE TABLE ledger_version (version INTEGER PRIMARY KEY);
INSERT INTO "ledger_version" VALUES(1);
CREATE INDEX ledger_queue ON ledger_tasks (run, state, later, seed, depth, place);
CREATE INDEX ledger_starts ON ledger_tasks (run, start) WHERE start IS NOT NULL;
CREATE INDEX ledger_repeats ON ledger_tasks (run, repeat) WHERE repeat IS NOT NULL;
COMMIT;
