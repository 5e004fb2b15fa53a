BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE attempts (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	address TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_attempts PRIMARY KEY (id)
);
CREATE TABLE first_pages (
	run_id INTEGER NOT NULL, 
	url TEXT, 
	content_type TEXT, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_first_pages PRIMARY KEY (run_id), 
	CONSTRAINT fk_first_pages_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
CREATE TABLE observations (
	id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	content TEXT NOT NULL, 
	taken DOUBLE NOT NULL, 
	CONSTRAINT pk_observations PRIMARY KEY (id), 
	CONSTRAINT fk_observations_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "observations" VALUES(1,1,'["3665f2026f69ea3290a74db3", 1798906682.4076123, 0, "e93b76f0", "{\"max_pages\": 100000, \"sources\": [\"http://127.0.0.1:39901/books\"]}", "good", "{\"pages\": {\"ok\": 1}, \"followed\": {}, \"count\": 12, \"depth\": 1, \"problems\": 0, \"complete\": true, \"suspect\": \"http://127.0.0.1:39901/books\", \"layout\": \"119423192d84309845d649f74a354d1466c669f16fce8d07a8ffb327d218d309d496d7cedfc5e2a8eb5ef1cef22c\", \"stranded\": null, \"columns\": {\"title\": [\"text\", 12, 12, [12, [4.4453, 0.0, 0.9951, 0.0, 0.0, 0.0, 0.7778, 0.0], [0.0091, 0.0, 0.0003, 0.0, 0.0, 0.0, 0.0316, 0.0]], [432715321, 644158764, 714089329, 1294937051, 1680102644, 1944891662, 1963991169, 3005844866, 3313597511, 3897421723, 3898096111, 4030934848], false], \"price\": [\"money\", 12, 12, [12, [2.9197, 0.7792, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0], [0.009, 0.0006, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]], [30940501, 74581314, 224984102, 269248583, 435179624, 615727753, 1259250413, 2014370716, 2092982942, 2118069537, 2618238444, 2706126605], false], \"rating\": [\"number\", 12, 8, [8, [2.585, 0.6667, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]], [413010155, 1760885860, 1872312445, 2174179665, 2228768724, 2264571208, 2372797439], false]}}", "[{\"title\": \"Rain on Tin Roofs\", \"price\": 10.5, \"rating\": 4.1}, {\"title\": \"The Night Library\", \"price\": 23.99, \"rating\": null}, {\"title\": \"Light in Deep Water\", \"price\": 11.95, \"rating\": 3.9}, {\"title\": \"Winter at the Mill\", \"price\": 25.5, \"rating\": null}, {\"title\": \"Ten Kinds of Noodle\", \"price\": 28.0, \"rating\": 4.7}, {\"title\": \"Weather for Walkers\", \"price\": 29.5, \"rating\": 4.6}, {\"title\": \"The Last Hedgerow\", \"price\": 28.99, \"rating\": 4.3}, {\"title\": \"The Restless Compass\", \"price\": 29.25, \"rating\": null}, {\"title\": \"The Lighthouse Route\", \"price\": 28.25, \"rating\": 4.5}, {\"title\": \"Postcards from the Ice\", \"price\": 24.99, \"rating\": 3.5}, {\"title\": \"Salt, Smoke and Time\", \"price\": 8.95, \"rating\": null}, {\"title\": \"Counting the Stars\", \"price\": 22.99, \"rating\": 4.5}]"]',0.0);
CREATE TABLE remembered (
	wrapper_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	content TEXT NOT NULL, 
	CONSTRAINT pk_remembered PRIMARY KEY (wrapper_id), 
	CONSTRAINT fk_remembered_wrapper_id FOREIGN KEY(wrapper_id) REFERENCES wrappers (id) ON DELETE CASCADE
);
CREATE TABLE repairs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	wrapper_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	url TEXT NOT NULL, 
	content TEXT NOT NULL, 
	changes JSON NOT NULL, 
	state TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT fk_repairs_wrapper_id FOREIGN KEY(wrapper_id) REFERENCES wrappers (id) ON DELETE CASCADE
);
CREATE TABLE run_records (
	run_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	CONSTRAINT pk_run_records PRIMARY KEY (run_id, position), 
	CONSTRAINT fk_run_records_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_records" VALUES(1,0,X'7B227469746C65223A225261696E206F6E2054696E20526F6F6673222C227072696365223A31302E352C22726174696E67223A342E317D');
INSERT INTO "run_records" VALUES(1,1,X'7B227469746C65223A22546865204E69676874204C696272617279222C227072696365223A32332E39392C22726174696E67223A6E756C6C7D');
INSERT INTO "run_records" VALUES(1,2,X'7B227469746C65223A224C6967687420696E2044656570205761746572222C227072696365223A31312E39352C22726174696E67223A332E397D');
INSERT INTO "run_records" VALUES(1,3,X'7B227469746C65223A2257696E74657220617420746865204D696C6C222C227072696365223A32352E352C22726174696E67223A6E756C6C7D');
INSERT INTO "run_records" VALUES(1,4,X'7B227469746C65223A2254656E204B696E6473206F66204E6F6F646C65222C227072696365223A32382E302C22726174696E67223A342E377D');
INSERT INTO "run_records" VALUES(1,5,X'7B227469746C65223A225765617468657220666F722057616C6B657273222C227072696365223A32392E352C22726174696E67223A342E367D');
INSERT INTO "run_records" VALUES(1,6,X'7B227469746C65223A22546865204C617374204865646765726F77222C227072696365223A32382E39392C22726174696E67223A342E337D');
INSERT INTO "run_records" VALUES(1,7,X'7B227469746C65223A2254686520526573746C65737320436F6D70617373222C227072696365223A32392E32352C22726174696E67223A6E756C6C7D');
INSERT INTO "run_records" VALUES(1,8,X'7B227469746C65223A22546865204C69676874686F75736520526F757465222C227072696365223A32382E32352C22726174696E67223A342E357D');
INSERT INTO "run_records" VALUES(1,9,X'7B227469746C65223A22506F737463617264732066726F6D2074686520496365222C227072696365223A32342E39392C22726174696E67223A332E357D');
INSERT INTO "run_records" VALUES(1,10,X'7B227469746C65223A2253616C742C20536D6F6B6520616E642054696D65222C227072696365223A382E39352C22726174696E67223A6E756C6C7D');
INSERT INTO "run_records" VALUES(1,11,X'7B227469746C65223A22436F756E74696E6720746865205374617273222C227072696365223A32322E39392C22726174696E67223A342E357D');
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	version INTEGER NOT NULL, 
	origin TEXT NOT NULL, 
	state TEXT NOT NULL, 
	browser BOOLEAN NOT NULL, 
	fields JSON NOT NULL, 
	claims INTEGER NOT NULL, 
	claimed_until DOUBLE NOT NULL, 
	created DOUBLE NOT NULL, 
	started DOUBLE, 
	finished DOUBLE, 
	pages INTEGER NOT NULL, 
	pending INTEGER NOT NULL, 
	records INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	problems JSON NOT NULL, 
	message TEXT NOT NULL, 
	wrapper_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	keywords JSON NOT NULL, 
	condition TEXT, 
	max_pages INTEGER, 
	urls JSON NOT NULL, 
	CONSTRAINT fk_runs_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT fk_runs_wrapper_id FOREIGN KEY(wrapper_id) REFERENCES wrappers (id) ON DELETE CASCADE
);
INSERT INTO "runs" VALUES(1,2,'api','done',0,'{"name": "book", "many": true, "children": [{"name": "title"}, {"name": "price", "type": "money"}, {"name": "rating", "type": "number"}]}',1,1.79890669208247971529e+09,1.7989066810211181641e+09,1.79890668103846478468e+09,1.79890668240833163267e+09,1,0,12,0,'[]','',1,1,'{}',NULL,NULL,'[]');
CREATE TABLE schedules (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	cron TEXT NOT NULL, 
	zone TEXT NOT NULL, 
	due DOUBLE NOT NULL, 
	paused BOOLEAN NOT NULL, 
	last_run_id INTEGER, 
	wrapper_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	keywords JSON NOT NULL, 
	condition TEXT, 
	max_pages INTEGER, 
	urls JSON NOT NULL, 
	CONSTRAINT fk_schedules_last_run_id FOREIGN KEY(last_run_id) REFERENCES runs (id) ON DELETE SET NULL, 
	CONSTRAINT fk_schedules_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT fk_schedules_wrapper_id FOREIGN KEY(wrapper_id) REFERENCES wrappers (id) ON DELETE CASCADE
);
INSERT INTO "schedules" VALUES(1,'30 6 * * 1','Europe/Paris',1799040600.0,1,NULL,1,1,'{}',NULL,NULL,'[]');
CREATE TABLE secrets (
	wrapper_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	sealed TEXT NOT NULL, 
	CONSTRAINT pk_secrets PRIMARY KEY (wrapper_id, user_id, name), 
	CONSTRAINT fk_secrets_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT fk_secrets_wrapper_id FOREIGN KEY(wrapper_id) REFERENCES wrappers (id) ON DELETE CASCADE
);
INSERT INTO "secrets" VALUES(1,1,'password','gAAAAABrOSM6NjwlVLuvYdL072JI1oIOa2SMGyTVBQwYFpJxy42PVkIVNYW7kgIYJnMzmPUrnoeUxZkJ8lmP9J2AF_g1pvktsQ==');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value JSON NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('policy','{"allow": ["127.0.0.1/32"], "host_delay": 0.0}');
CREATE TABLE tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	user_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	label TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	expires DOUBLE, 
	CONSTRAINT fk_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_tokens_digest UNIQUE (digest)
);
INSERT INTO "tokens" VALUES(1,1,'a0b9d3a0de092fcbc0852797a934034927b9ebbc18aecc960403a560ae891195','test',1.7989066803314332962e+09,NULL);
CREATE TABLE users (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	admin BOOLEAN NOT NULL, 
	active BOOLEAN NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT uq_users_name UNIQUE (name)
);
INSERT INTO "users" VALUES(1,'ann','$argon2id$v=19$m=65536,t=3,p=4$dY4+Kz7CCN2wDrOGlYVxDw$deO5v+xS3bj3PdF6dwe8bwOhriyVrutq3U4Dx5gVeVM',0,1,1.79890668030230069162e+09);
CREATE TABLE verify_notices (wrapper TEXT, channel TEXT, PRIMARY KEY (wrapper, channel));
CREATE TABLE verify_runs (id TEXT PRIMARY KEY, wrapper TEXT NOT NULL, version TEXT NOT NULL, query TEXT NOT NULL, time DOUBLE PRECISION NOT NULL, expires DOUBLE PRECISION NOT NULL, standing TEXT NOT NULL, bytes INTEGER NOT NULL, summary TEXT NOT NULL, records TEXT NOT NULL);
CREATE TABLE verify_schema (version INTEGER PRIMARY KEY);
INSERT INTO "verify_schema" VALUES(1);
CREATE TABLE verify_scores (run TEXT NOT NULL REFERENCES verify_runs ON DELETE CASCADE, test TEXT NOT NULL, score INTEGER NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (run, test));
CREATE TABLE verify_settings (wrapper TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (wrapper, name));
CREATE TABLE versions (
	wrapper_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	content TEXT NOT NULL, 
	note TEXT NOT NULL, 
	author TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	CONSTRAINT pk_versions PRIMARY KEY (wrapper_id, number), 
	CONSTRAINT fk_versions_wrapper_id FOREIGN KEY(wrapper_id) REFERENCES wrappers (id) ON DELETE CASCADE
);
INSERT INTO "versions" VALUES(1,1,'{
  "format": 1,
  "name": "books",
  "start": [
    "http://127.0.0.1:39901/books"
  ],
  "buckets": [
    {
      "name": "book",
      "css": "li.book",
      "many": true,
      "children": [
        {
          "name": "title",
          "css": "h3",
          "key": true
        },
        {
          "name": "price",
          "css": ".price",
          "type": "money"
        }
      ]
    }
  ]
}
','','ann',1.79890668083184742925e+09);
INSERT INTO "versions" VALUES(1,2,'{
  "format": 1,
  "name": "books",
  "start": [
    "http://127.0.0.1:39901/books"
  ],
  "buckets": [
    {
      "name": "book",
      "css": "li.book",
      "many": true,
      "children": [
        {
          "name": "title",
          "css": "h3",
          "key": true
        },
        {
          "name": "price",
          "css": ".price",
          "type": "money"
        },
        {
          "name": "rating",
          "css": ".rating",
          "type": "number"
        }
      ]
    }
  ]
}
','','ann',1.79890668094106340405e+09);
CREATE TABLE workers (
	name TEXT NOT NULL, 
	queue TEXT NOT NULL, 
	started DOUBLE NOT NULL, 
	seen DOUBLE NOT NULL, 
	doing TEXT NOT NULL, 
	done INTEGER NOT NULL, 
	pool JSON NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (name)
);
CREATE TABLE wrappers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	shared BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	sites JSON NOT NULL, 
	properties JSON NOT NULL, 
	browser BOOLEAN NOT NULL, 
	health TEXT NOT NULL, 
	remark TEXT NOT NULL, 
	updated DOUBLE NOT NULL, 
	CONSTRAINT fk_wrappers_owner_id FOREIGN KEY(owner_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_wrappers_owner_id_name UNIQUE (owner_id, name)
);
INSERT INTO "wrappers" VALUES(1,1,'books',0,2,'["127.0.0.1"]','["title", "price", "rating"]',0,'unknown','',1.79890668094011449808e+09);
CREATE INDEX ix_attempts_created ON attempts (created);
CREATE INDEX ix_tokens_user_id ON tokens (user_id);
CREATE INDEX ix_wrappers_owner_id ON wrappers (owner_id);
CREATE INDEX ix_repairs_wrapper_id ON repairs (wrapper_id);
CREATE INDEX ix_runs_finished ON runs (finished);
CREATE INDEX ix_runs_state ON runs (state);
CREATE INDEX ix_runs_user_id ON runs (user_id);
CREATE INDEX ix_runs_wrapper_id ON runs (wrapper_id);
CREATE INDEX ix_secrets_user_id ON secrets (user_id);
CREATE INDEX ix_observations_run_id ON observations (run_id);
CREATE INDEX ix_schedules_due ON schedules (due);
CREATE INDEX ix_schedules_user_id ON schedules (user_id);
CREATE INDEX ix_schedules_wrapper_id ON schedules (wrapper_id);
CREATE INDEX verify_runs_latest ON verify_runs (wrapper, time);
CREATE INDEX verify_runs_age ON verify_runs (time, bytes, expires);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('users',1);
INSERT INTO "sqlite_sequence" VALUES('tokens',1);
INSERT INTO "sqlite_sequence" VALUES('wrappers',1);
INSERT INTO "sqlite_sequence" VALUES('runs',1);
INSERT INTO "sqlite_sequence" VALUES('schedules',1);
COMMIT;
