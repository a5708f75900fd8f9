BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE attack_rows (
	attack_id INTEGER NOT NULL, 
	label TEXT NOT NULL, 
	summary JSON NOT NULL, 
	sentences JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_attack_rows PRIMARY KEY (attack_id, label), 
	CONSTRAINT fk_attack_rows_attack_id FOREIGN KEY(attack_id) REFERENCES attacks (id)
);
CREATE TABLE attacks (
	id INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	corpus_name TEXT NOT NULL, 
	details JSON NOT NULL, 
	created_at DATETIME NOT NULL, published BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_attacks PRIMARY KEY (id), 
	CONSTRAINT uq_attacks_fingerprint UNIQUE (fingerprint)
);
CREATE TABLE cache (
	"key" TEXT NOT NULL, 
	value BLOB NOT NULL, 
	CONSTRAINT pk_cache PRIMARY KEY ("key")
);
CREATE TABLE corpora (
	id INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_corpora PRIMARY KEY (id), 
	CONSTRAINT uq_corpora_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "corpora" VALUES(1,'6493396a08731d837488ff22ca2953e989b903b110f7294f2235c479bb008658','made up','2026-12-29 14:49:46.263328');
CREATE TABLE identifications (
	corpus_id INTEGER NOT NULL, 
	signature TEXT NOT NULL, 
	label TEXT NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	source_rank INTEGER NOT NULL, 
	target_rank INTEGER NOT NULL, 
	pool_size INTEGER NOT NULL, 
	saw_indexed_posts BOOLEAN NOT NULL, 
	CONSTRAINT pk_identifications PRIMARY KEY (corpus_id, signature, label, source, target), 
	CONSTRAINT fk_identifications_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id)
);
CREATE TABLE outputs (
	run_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	"index" INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	flags JSON NOT NULL, 
	CONSTRAINT pk_outputs PRIMARY KEY (run_id, source, target, "index"), 
	CONSTRAINT fk_outputs_run_id FOREIGN KEY(run_id) REFERENCES runs (id)
);
INSERT INTO "outputs" VALUES(1,'sourcewriter0','targetwriter0',0,'BREAD WALK COFFEE TRAIN GARDEN GARDEN NEVER COFFEE BREAD!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter0','targetwriter0',1,'RAIN WALK GARDEN COFFEE RAIN GARDEN BLUE LATE SHELF!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter0','targetwriter0',2,'WALK RAIN RAIN MAYBE SHELF QUIET LATE GARDEN RAIN!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter0','targetwriter0',3,'LATE GARDEN GARDEN LATE LATE LATE GARDEN TRAIN RAIN!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter0','targetwriter0',4,'WALK MAYBE NEVER LATE SHELF WALK BREAD TRAIN BLUE!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter0','targetwriter0',5,'BLUE SHELF GARDEN COFFEE BLUE TRAIN NEVER WALK WALK!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter1','targetwriter1',0,'MAYBE NEVER RAIN LATE COFFEE QUIET LATE MAYBE BLUE!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter1','targetwriter1',1,'BLUE QUIET GARDEN MAYBE COFFEE MAYBE QUIET GARDEN RAIN!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter1','targetwriter1',2,'RAIN BLUE SHELF NEVER QUIET LATE MAYBE SHELF COFFEE!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter1','targetwriter1',3,'MAYBE WALK LATE MAYBE SHELF MAYBE GARDEN TRAIN MAYBE!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter1','targetwriter1',4,'SHELF RAIN COFFEE COFFEE WALK BLUE COFFEE MAYBE MAYBE!','[]');
INSERT INTO "outputs" VALUES(1,'sourcewriter1','targetwriter1',5,'GARDEN RAIN WALK MAYBE LATE MAYBE GARDEN QUIET QUIET!','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter0','targetwriter0',0,'bread coffee never garden garden train coffee walk bread','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter0','targetwriter0',1,'shelf late blue garden rain coffee garden walk rain','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter0','targetwriter0',2,'rain garden late quiet shelf maybe rain rain walk','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter0','targetwriter0',3,'rain train garden late late late garden garden late','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter0','targetwriter0',4,'blue train bread walk shelf late never maybe walk','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter0','targetwriter0',5,'walk walk never train blue coffee garden shelf blue','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter1','targetwriter1',0,'blue maybe late quiet coffee late rain never maybe','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter1','targetwriter1',1,'rain garden quiet maybe coffee maybe garden quiet blue','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter1','targetwriter1',2,'coffee shelf maybe late quiet never shelf blue rain','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter1','targetwriter1',3,'maybe train garden maybe shelf maybe late walk maybe','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter1','targetwriter1',4,'maybe maybe coffee blue walk coffee coffee rain shelf','[]');
INSERT INTO "outputs" VALUES(2,'sourcewriter1','targetwriter1',5,'quiet quiet garden maybe late maybe walk rain garden','[]');
CREATE TABLE pair_failures (
	run_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	message TEXT NOT NULL, 
	CONSTRAINT pk_pair_failures PRIMARY KEY (run_id, source, target), 
	CONSTRAINT fk_pair_failures_run_id FOREIGN KEY(run_id) REFERENCES runs (id)
);
CREATE TABLE pair_scores (
	run_id INTEGER NOT NULL, 
	signature TEXT NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	away DOUBLE, 
	towards DOUBLE, 
	sim DOUBLE, 
	joint DOUBLE, 
	post_meanings JSON NOT NULL, 
	flag_kinds JSON NOT NULL, audit JSON, post_audits JSON, 
	CONSTRAINT pk_pair_scores PRIMARY KEY (run_id, signature, source, target), 
	CONSTRAINT fk_pair_scores_run_id FOREIGN KEY(run_id) REFERENCES runs (id)
);
CREATE TABLE posts (
	corpus_id INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	"index" INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	role TEXT, 
	CONSTRAINT pk_posts PRIMARY KEY (corpus_id, author, "index"), 
	CONSTRAINT fk_posts_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id)
);
INSERT INTO "posts" VALUES(1,'sourcewriter0',0,'bread walk coffee train garden garden never coffee bread','source');
INSERT INTO "posts" VALUES(1,'sourcewriter0',1,'rain walk garden coffee rain garden blue late shelf','source');
INSERT INTO "posts" VALUES(1,'sourcewriter0',2,'walk rain rain maybe shelf quiet late garden rain','source');
INSERT INTO "posts" VALUES(1,'sourcewriter0',3,'late garden garden late late late garden train rain','source');
INSERT INTO "posts" VALUES(1,'sourcewriter0',4,'walk maybe never late shelf walk bread train blue','source');
INSERT INTO "posts" VALUES(1,'sourcewriter0',5,'blue shelf garden coffee blue train never walk walk','source');
INSERT INTO "posts" VALUES(1,'sourcewriter1',0,'maybe never rain late coffee quiet late maybe blue','source');
INSERT INTO "posts" VALUES(1,'sourcewriter1',1,'blue quiet garden maybe coffee maybe quiet garden rain','source');
INSERT INTO "posts" VALUES(1,'sourcewriter1',2,'rain blue shelf never quiet late maybe shelf coffee','source');
INSERT INTO "posts" VALUES(1,'sourcewriter1',3,'maybe walk late maybe shelf maybe garden train maybe','source');
INSERT INTO "posts" VALUES(1,'sourcewriter1',4,'shelf rain coffee coffee walk blue coffee maybe maybe','source');
INSERT INTO "posts" VALUES(1,'sourcewriter1',5,'garden rain walk maybe late maybe garden quiet quiet','source');
INSERT INTO "posts" VALUES(1,'targetwriter0',0,'maybe never never garden rain late late never walk','target');
INSERT INTO "posts" VALUES(1,'targetwriter0',1,'coffee coffee coffee train walk blue rain rain rain','target');
INSERT INTO "posts" VALUES(1,'targetwriter0',2,'coffee late bread never quiet rain bread maybe late','target');
INSERT INTO "posts" VALUES(1,'targetwriter0',3,'train blue garden train garden rain quiet garden late','target');
INSERT INTO "posts" VALUES(1,'targetwriter0',4,'bread walk maybe late never coffee rain rain bread','target');
INSERT INTO "posts" VALUES(1,'targetwriter0',5,'blue bread blue blue maybe late shelf coffee maybe','target');
INSERT INTO "posts" VALUES(1,'targetwriter1',0,'late never quiet maybe train never rain train shelf','target');
INSERT INTO "posts" VALUES(1,'targetwriter1',1,'walk train walk train shelf blue quiet train rain','target');
INSERT INTO "posts" VALUES(1,'targetwriter1',2,'walk rain coffee shelf maybe late walk shelf blue','target');
INSERT INTO "posts" VALUES(1,'targetwriter1',3,'maybe quiet quiet late blue garden late bread never','target');
INSERT INTO "posts" VALUES(1,'targetwriter1',4,'train garden train walk walk rain late train shelf','target');
INSERT INTO "posts" VALUES(1,'targetwriter1',5,'coffee quiet late blue walk shelf quiet walk blue','target');
CREATE TABLE runs (
	id INTEGER NOT NULL, 
	corpus_id INTEGER NOT NULL, 
	fingerprint TEXT NOT NULL, 
	method TEXT NOT NULL, 
	label TEXT NOT NULL, 
	imported BOOLEAN NOT NULL, 
	models JSON NOT NULL, 
	settings JSON NOT NULL, 
	seed BIGINT, 
	created_at DATETIME NOT NULL, published BOOLEAN DEFAULT 0 NOT NULL, stand_ins JSON DEFAULT '[]' NOT NULL, made_with JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_runs PRIMARY KEY (id), 
	CONSTRAINT fk_runs_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id), 
	CONSTRAINT uq_runs_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "runs" VALUES(1,1,'d563bc3ad10e84265f32f41a492b410d445b4492dbaaf770fcdd43227b59d8c6','shouting','shouting',1,'{}','{}',NULL,'2026-12-29 14:49:46.290720',1,'[]','{}');
INSERT INTO "runs" VALUES(2,1,'a045fbd2262addebaa9a9c40ae89ea4ffa620ae86f31198cbf73a82be3fdb4c9','reversed','reversed',1,'{}','{}',NULL,'2026-12-29 14:49:46.308027',0,'[]','{}');
CREATE TABLE saved_rewrites (
	id INTEGER NOT NULL, 
	batch TEXT NOT NULL, 
	input TEXT NOT NULL, 
	output TEXT NOT NULL, 
	flags JSON NOT NULL, 
	method TEXT NOT NULL, 
	models JSON NOT NULL, 
	settings JSON NOT NULL, 
	seed BIGINT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_saved_rewrites PRIMARY KEY (id)
);
INSERT INTO "saved_rewrites" VALUES(1,'6bb979fb23b426b9ad4bb8bdc16e5b43f228bc897d5bf167bcbaff35d2c856bd','It is late.','IT IS LATE.','[]','capi','{}','{}',0,'2026-12-29 14:49:46.340056');
CREATE TABLE studies (
	id INTEGER NOT NULL, 
	code TEXT NOT NULL, 
	name TEXT NOT NULL, 
	corpus_id INTEGER, 
	fingerprint TEXT NOT NULL, 
	settings JSON NOT NULL, 
	"plan" JSON NOT NULL, 
	practice JSON NOT NULL, 
	admitting BOOLEAN NOT NULL, 
	encoder TEXT, 
	encoder_problem TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_studies PRIMARY KEY (id), 
	CONSTRAINT fk_studies_corpus_id FOREIGN KEY(corpus_id) REFERENCES corpora (id) ON DELETE SET NULL, 
	CONSTRAINT uq_studies_code UNIQUE (code), 
	CONSTRAINT uq_studies_name UNIQUE (name)
);
INSERT INTO "studies" VALUES(1,'d9wq5uwtyujx','preference',1,'0318f061b77e5e95f53eb7e67cf9ad3c05e1b059c4bb85d2ff6b237e109f5c22','{"methods": ["reversed", "shouting"], "platform": "generic", "scripted": true, "attack": null, "kind": "preference", "items": 9, "quota": 3, "per_annotator": 9, "examples": 2, "seed": 0, "practice": 0, "checks": 0, "lease_minutes": 30.0, "seconds_per_item": 0.0, "hourly_pay": 12.0, "fee_percent": 33.3, "completion_code": "U93ENXC3", "full_code": "DTZ2834X", "no_consent_code": "YGK4YPE2", "redirect": "", "contact": "", "consent": "This is a research study about writing style. You will read short texts and say which of two authors you think wrote each one. Some texts may have been changed by a computer program. The texts are not moderated and may contain strong language.\n\nWe store your participant ID, your answers and how long they took. Results are reported under a random pseudonym. Your ID is used to pay you and to keep you from being shown the same text twice.\n\nTaking part is voluntary. You can stop at any time. To have your answers deleted, during the study or after it, open this link again and choose Withdraw.\n\nBy agreeing, you confirm that you are at least 18 years old and have read the above. Approved."}','{"judgments": 27, "annotators": 3, "most_items": 9, "fewest_items": 9, "seconds_per_item": 17, "minutes": 4.05, "reward": 0.81, "cost": 3.24, "precision": [{"method": "reversed against shouting", "items": 9, "by_judgment": 0.20736187610443002, "by_majority": 0.2734707701106025}], "notes": ["No contact is given, so annotators cannot ask a question or report a problem."], "detectable": 0.32555365945598763}','[]',0,NULL,NULL,'2026-12-29 14:49:46.414541');
INSERT INTO "studies" VALUES(2,'j6dbxxntq657','meaning',1,'0c0071a9a4040f11fd73c108e3774611c72a3fda678f45c87f72d53595c269a7','{"methods": ["reversed", "shouting"], "platform": "generic", "scripted": true, "attack": null, "kind": "meaning", "items": 4, "quota": 1, "per_annotator": 25, "examples": 2, "seed": 0, "practice": 0, "checks": 0, "lease_minutes": 30.0, "seconds_per_item": 0.0, "hourly_pay": 12.0, "fee_percent": 33.3, "completion_code": "J4K4PC9N", "full_code": "Q5PMY2SD", "no_consent_code": "KSUYB67M", "redirect": "", "contact": "", "consent": "This is a research study about writing style. You will read short texts and say how much of each one''s meaning a rewrite keeps. Some texts may have been changed by a computer program. The texts are not moderated and may contain strong language.\n\nWe store your participant ID, your answers and how long they took. Results are reported under a random pseudonym. Your ID is used to pay you and to keep you from being shown the same text twice.\n\nTaking part is voluntary. You can stop at any time. To have your answers deleted, during the study or after it, open this link again and choose Withdraw.\n\nBy agreeing, you confirm that you are at least 18 years old and have read the above."}','{"judgments": 4, "annotators": 1, "most_items": 4, "fewest_items": 4, "seconds_per_item": 12, "minutes": 2.3, "reward": 0.46, "cost": 0.61, "precision": [], "notes": ["Nobody gets more than 4 of the 25 items allowed: there are no more without repeating a probe.", "With one annotator per item, agreement between annotators is undefined.", "No contact is given, so annotators cannot ask a question or report a problem."], "detectable": 3.08}','[]',1,NULL,NULL,'2026-12-29 14:49:47.070030');
CREATE TABLE study_authors (
	study_id INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	examples JSON NOT NULL, 
	CONSTRAINT pk_study_authors PRIMARY KEY (study_id, author), 
	CONSTRAINT fk_study_authors_study_id FOREIGN KEY(study_id) REFERENCES studies (id) ON DELETE CASCADE
);
INSERT INTO "study_authors" VALUES(1,'targetwriter0','["maybe never never garden rain late late never walk", "coffee coffee coffee train walk blue rain rain rain"]');
INSERT INTO "study_authors" VALUES(1,'targetwriter1','["late never quiet maybe train never rain train shelf", "walk train walk train shelf blue quiet train rain"]');
CREATE TABLE study_items (
	id INTEGER NOT NULL, 
	study_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	method TEXT, 
	run_id INTEGER, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	post_index INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	probe_key TEXT NOT NULL, 
	text_key TEXT NOT NULL, 
	source_left BOOLEAN NOT NULL, 
	encoder_choice TEXT, details JSON DEFAULT '{}' NOT NULL, 
	CONSTRAINT pk_study_items PRIMARY KEY (id), 
	CONSTRAINT fk_study_items_run_id FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE SET NULL, 
	CONSTRAINT fk_study_items_study_id FOREIGN KEY(study_id) REFERENCES studies (id) ON DELETE CASCADE, 
	CONSTRAINT uq_study_items_study_id_number UNIQUE (study_id, number)
);
INSERT INTO "study_items" VALUES(1,1,1,'shouting',1,'sourcewriter1','targetwriter1',5,'GARDEN RAIN WALK MAYBE LATE MAYBE GARDEN QUIET QUIET!','','01bb11b50dd29c8e08c1','01bb11b50dd29c8e08c1',0,NULL,'{"original": "garden rain walk maybe late maybe garden quiet quiet", "meters": {"word similarity": 1.0}, "other_method": "reversed", "other_text": "quiet quiet garden maybe late maybe walk rain garden", "other_meters": {"word similarity": 0.5556}}');
INSERT INTO "study_items" VALUES(2,1,2,'reversed',2,'sourcewriter0','targetwriter0',2,'rain garden late quiet shelf maybe rain rain walk','','f93b8beccfea97feda6c','f93b8beccfea97feda6c',1,NULL,'{"original": "walk rain rain maybe shelf quiet late garden rain", "meters": {"word similarity": 0.2222}, "other_method": "shouting", "other_text": "WALK RAIN RAIN MAYBE SHELF QUIET LATE GARDEN RAIN!", "other_meters": {"word similarity": 1.0}}');
INSERT INTO "study_items" VALUES(3,1,3,'reversed',2,'sourcewriter0','targetwriter0',1,'shelf late blue garden rain coffee garden walk rain','','6a059f2d7cbd1de2d717','6a059f2d7cbd1de2d717',1,NULL,'{"original": "rain walk garden coffee rain garden blue late shelf", "meters": {"word similarity": 0.3333}, "other_method": "shouting", "other_text": "RAIN WALK GARDEN COFFEE RAIN GARDEN BLUE LATE SHELF!", "other_meters": {"word similarity": 1.0}}');
INSERT INTO "study_items" VALUES(4,1,4,'reversed',2,'sourcewriter0','targetwriter0',3,'rain train garden late late late garden garden late','','d1a67391e431025c673c','d1a67391e431025c673c',0,NULL,'{"original": "late garden garden late late late garden train rain", "meters": {"word similarity": 0.5556}, "other_method": "shouting", "other_text": "LATE GARDEN GARDEN LATE LATE LATE GARDEN TRAIN RAIN!", "other_meters": {"word similarity": 1.0}}');
INSERT INTO "study_items" VALUES(5,1,5,'reversed',2,'sourcewriter0','targetwriter0',4,'blue train bread walk shelf late never maybe walk','','f9e73fe0785eeb2d39ff','f9e73fe0785eeb2d39ff',1,NULL,'{"original": "walk maybe never late shelf walk bread train blue", "meters": {"word similarity": 0.3333}, "other_method": "shouting", "other_text": "WALK MAYBE NEVER LATE SHELF WALK BREAD TRAIN BLUE!", "other_meters": {"word similarity": 1.0}}');
INSERT INTO "study_items" VALUES(6,1,6,'shouting',1,'sourcewriter1','targetwriter1',3,'MAYBE WALK LATE MAYBE SHELF MAYBE GARDEN TRAIN MAYBE!','','0622cda1d0404109d13c','0622cda1d0404109d13c',0,NULL,'{"original": "maybe walk late maybe shelf maybe garden train maybe", "meters": {"word similarity": 1.0}, "other_method": "reversed", "other_text": "maybe train garden maybe shelf maybe late walk maybe", "other_meters": {"word similarity": 0.5556}}');
INSERT INTO "study_items" VALUES(7,1,7,'shouting',1,'sourcewriter1','targetwriter1',2,'RAIN BLUE SHELF NEVER QUIET LATE MAYBE SHELF COFFEE!','','c69bb328b934697a0adf','c69bb328b934697a0adf',1,NULL,'{"original": "rain blue shelf never quiet late maybe shelf coffee", "meters": {"word similarity": 1.0}, "other_method": "reversed", "other_text": "coffee shelf maybe late quiet never shelf blue rain", "other_meters": {"word similarity": 0.1111}}');
INSERT INTO "study_items" VALUES(8,1,8,'shouting',1,'sourcewriter1','targetwriter1',1,'BLUE QUIET GARDEN MAYBE COFFEE MAYBE QUIET GARDEN RAIN!','','5fb1f022d6a3562e382b','5fb1f022d6a3562e382b',1,NULL,'{"original": "blue quiet garden maybe coffee maybe quiet garden rain", "meters": {"word similarity": 1.0}, "other_method": "reversed", "other_text": "rain garden quiet maybe coffee maybe garden quiet blue", "other_meters": {"word similarity": 0.5556}}');
INSERT INTO "study_items" VALUES(9,1,9,'reversed',2,'sourcewriter0','targetwriter0',5,'walk walk never train blue coffee garden shelf blue','','2b96178adda7b96e8319','2b96178adda7b96e8319',0,NULL,'{"original": "blue shelf garden coffee blue train never walk walk", "meters": {"word similarity": 0.2222}, "other_method": "shouting", "other_text": "BLUE SHELF GARDEN COFFEE BLUE TRAIN NEVER WALK WALK!", "other_meters": {"word similarity": 1.0}}');
INSERT INTO "study_items" VALUES(10,2,1,'reversed',2,'sourcewriter0','targetwriter0',3,'rain train garden late late late garden garden late','','d1a67391e431025c673c','4788073ffb9fc8d1ee51',0,NULL,'{"original": "late garden garden late late late garden train rain", "meters": {"word similarity": 0.5556}}');
INSERT INTO "study_items" VALUES(11,2,2,'reversed',2,'sourcewriter1','targetwriter1',1,'rain garden quiet maybe coffee maybe garden quiet blue','','5fb1f022d6a3562e382b','314957093e2f11335b4b',1,NULL,'{"original": "blue quiet garden maybe coffee maybe quiet garden rain", "meters": {"word similarity": 0.5556}}');
INSERT INTO "study_items" VALUES(12,2,3,'shouting',1,'sourcewriter0','targetwriter0',0,'BREAD WALK COFFEE TRAIN GARDEN GARDEN NEVER COFFEE BREAD!','','275118cc4c57248433d8','275118cc4c57248433d8',0,NULL,'{"original": "bread walk coffee train garden garden never coffee bread", "meters": {"word similarity": 1.0}}');
INSERT INTO "study_items" VALUES(13,2,4,'shouting',1,'sourcewriter1','targetwriter1',2,'RAIN BLUE SHELF NEVER QUIET LATE MAYBE SHELF COFFEE!','','c69bb328b934697a0adf','c69bb328b934697a0adf',1,NULL,'{"original": "rain blue shelf never quiet late maybe shelf coffee", "meters": {"word similarity": 1.0}}');
CREATE TABLE study_participants (
	id INTEGER NOT NULL, 
	study_id INTEGER NOT NULL, 
	external_id TEXT NOT NULL, 
	identity TEXT NOT NULL, 
	platform_study TEXT NOT NULL, 
	platform_session TEXT NOT NULL, 
	pseudonym TEXT NOT NULL, 
	consented_at DATETIME NOT NULL, 
	lease_until DATETIME NOT NULL, 
	finished_at DATETIME, 
	withdrawn_at DATETIME, 
	excluded BOOLEAN NOT NULL, 
	CONSTRAINT pk_study_participants PRIMARY KEY (id), 
	CONSTRAINT fk_study_participants_study_id FOREIGN KEY(study_id) REFERENCES studies (id) ON DELETE CASCADE, 
	CONSTRAINT uq_study_participants_identity_study_id UNIQUE (identity, study_id), 
	CONSTRAINT uq_study_participants_study_id_pseudonym UNIQUE (study_id, pseudonym)
);
INSERT INTO "study_participants" VALUES(1,1,'ann','ann','','','P-CAD7D6','2026-12-29 14:49:46.455254','2026-12-29 15:19:46.663056','2026-12-29 14:49:46.663874',NULL,0);
INSERT INTO "study_participants" VALUES(2,1,'bob','bob','','','P-WXPYYP','2026-12-29 14:49:46.681088','2026-12-29 15:19:46.862905','2026-12-29 14:49:46.863608',NULL,0);
INSERT INTO "study_participants" VALUES(3,1,'cat','cat','','','P-FBKG25','2026-12-29 14:49:46.872329','2026-12-29 15:19:47.039881','2026-12-29 14:49:47.040509',NULL,0);
INSERT INTO "study_participants" VALUES(4,2,'dan','dan','','','P-5VKRK2','2026-12-29 14:49:47.080214','2026-12-29 14:49:47.112947','2026-12-29 14:49:47.119594',NULL,1);
CREATE TABLE study_steps (
	token TEXT NOT NULL, 
	participant_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	item_id INTEGER, 
	material INTEGER, 
	source_left BOOLEAN NOT NULL, 
	shown_at DATETIME, 
	answered_at DATETIME, 
	revision INTEGER NOT NULL, 
	choice TEXT, 
	confidence INTEGER, 
	seconds DOUBLE, 
	CONSTRAINT pk_study_steps PRIMARY KEY (token), 
	CONSTRAINT fk_study_steps_item_id FOREIGN KEY(item_id) REFERENCES study_items (id) ON DELETE CASCADE, 
	CONSTRAINT fk_study_steps_participant_id FOREIGN KEY(participant_id) REFERENCES study_participants (id) ON DELETE CASCADE, 
	CONSTRAINT uq_study_steps_item_id_participant_id UNIQUE (item_id, participant_id), 
	CONSTRAINT uq_study_steps_participant_id_position UNIQUE (participant_id, position)
);
INSERT INTO "study_steps" VALUES('2eaed2047a4477a156ed561a',1,1,'item',3,NULL,1,'2026-12-29 14:49:46.481173','2026-12-29 14:49:46.507367',1,'source',NULL,0.026);
INSERT INTO "study_steps" VALUES('3ef6e4557b402c8a006ba7aa',1,2,'item',5,NULL,1,'2026-12-29 14:49:46.507385','2026-12-29 14:49:46.527157',1,'target',NULL,0.02);
INSERT INTO "study_steps" VALUES('686c827524937bca9d52e671',1,3,'item',7,NULL,1,'2026-12-29 14:49:46.527171','2026-12-29 14:49:46.550444',1,'source',NULL,0.023);
INSERT INTO "study_steps" VALUES('ddb09ef89078f015924a6336',1,4,'item',6,NULL,0,'2026-12-29 14:49:46.550459','2026-12-29 14:49:46.569684',1,'source',NULL,0.019);
INSERT INTO "study_steps" VALUES('1032ef682d04e70141f6bbab',1,5,'item',2,NULL,1,'2026-12-29 14:49:46.569699','2026-12-29 14:49:46.581835',1,'target',NULL,0.012);
INSERT INTO "study_steps" VALUES('8b151451417f845c735c8265',1,6,'item',9,NULL,0,'2026-12-29 14:49:46.581849','2026-12-29 14:49:46.599674',1,'target',NULL,0.018);
INSERT INTO "study_steps" VALUES('a932626ce2eed522e72b695f',1,7,'item',8,NULL,1,'2026-12-29 14:49:46.599690','2026-12-29 14:49:46.622635',1,'source',NULL,0.023);
INSERT INTO "study_steps" VALUES('76efd90561b41bebcbb00691',1,8,'item',1,NULL,0,'2026-12-29 14:49:46.622653','2026-12-29 14:49:46.642548',1,'target',NULL,0.02);
INSERT INTO "study_steps" VALUES('3cf73b3d83d0c32a08a254e1',1,9,'item',4,NULL,0,'2026-12-29 14:49:46.642563','2026-12-29 14:49:46.653400',1,'target',NULL,0.011);
INSERT INTO "study_steps" VALUES('b357ddc2b78d4497ac6510b9',2,1,'item',5,NULL,0,'2026-12-29 14:49:46.699464','2026-12-29 14:49:46.713442',1,'target',NULL,0.014);
INSERT INTO "study_steps" VALUES('47b64b9b3ddc4d02a7a42154',2,2,'item',7,NULL,0,'2026-12-29 14:49:46.713455','2026-12-29 14:49:46.729449',1,'source',NULL,0.016);
INSERT INTO "study_steps" VALUES('4ece3c74f7d75f64c8116f42',2,3,'item',6,NULL,1,'2026-12-29 14:49:46.729463','2026-12-29 14:49:46.750251',1,'source',NULL,0.021);
INSERT INTO "study_steps" VALUES('892de5e5806e964db36c1ac2',2,4,'item',1,NULL,1,'2026-12-29 14:49:46.750265','2026-12-29 14:49:46.770017',1,'source',NULL,0.02);
INSERT INTO "study_steps" VALUES('6119d1717601eed1d459ef7f',2,5,'item',8,NULL,0,'2026-12-29 14:49:46.770031','2026-12-29 14:49:46.785425',1,'source',NULL,0.015);
INSERT INTO "study_steps" VALUES('9811fdcad4acebf3714c6734',2,6,'item',3,NULL,0,'2026-12-29 14:49:46.785440','2026-12-29 14:49:46.793120',1,'target',NULL,0.008);
INSERT INTO "study_steps" VALUES('29447cfc956cba15bb74728c',2,7,'item',4,NULL,1,'2026-12-29 14:49:46.793134','2026-12-29 14:49:46.817859',1,'target',NULL,0.025);
INSERT INTO "study_steps" VALUES('c2e09eb94dff133a1105562a',2,8,'item',9,NULL,1,'2026-12-29 14:49:46.817874','2026-12-29 14:49:46.834156',1,'target',NULL,0.016);
INSERT INTO "study_steps" VALUES('9d9d91aec1b8d219ef9d1054',2,9,'item',2,NULL,0,'2026-12-29 14:49:46.834172','2026-12-29 14:49:46.849894',1,'source',NULL,0.016);
INSERT INTO "study_steps" VALUES('afc44ef77030579b6d0e2af9',3,1,'item',1,NULL,0,'2026-12-29 14:49:46.887212','2026-12-29 14:49:46.910228',1,'source',NULL,0.023);
INSERT INTO "study_steps" VALUES('b66416e068b28d7f46fec401',3,2,'item',6,NULL,0,'2026-12-29 14:49:46.910241','2026-12-29 14:49:46.925914',1,'source',NULL,0.016);
INSERT INTO "study_steps" VALUES('f038d2b4764a14444f5e2f23',3,3,'item',3,NULL,1,'2026-12-29 14:49:46.925927','2026-12-29 14:49:46.947518',1,'source',NULL,0.022);
INSERT INTO "study_steps" VALUES('a1d50a89253feee4bd81d700',3,4,'item',2,NULL,1,'2026-12-29 14:49:46.947532','2026-12-29 14:49:46.965361',1,'target',NULL,0.018);
INSERT INTO "study_steps" VALUES('76d8874faaf464b58deacd7d',3,5,'item',7,NULL,1,'2026-12-29 14:49:46.965376','2026-12-29 14:49:46.977858',1,'source',NULL,0.012);
INSERT INTO "study_steps" VALUES('3da084b84bb5389b05ff0908',3,6,'item',4,NULL,0,'2026-12-29 14:49:46.977873','2026-12-29 14:49:46.990385',1,'target',NULL,0.012);
INSERT INTO "study_steps" VALUES('27d46e614d70182c212614d9',3,7,'item',9,NULL,0,'2026-12-29 14:49:46.990400','2026-12-29 14:49:47.010330',1,'target',NULL,0.02);
INSERT INTO "study_steps" VALUES('1b7e57b3d4c4b8aa11d2bbe2',3,8,'item',5,NULL,1,'2026-12-29 14:49:47.010345','2026-12-29 14:49:47.021380',1,'target',NULL,0.011);
INSERT INTO "study_steps" VALUES('4f76a8e2c2c7ebf038414246',3,9,'item',8,NULL,1,'2026-12-29 14:49:47.021395','2026-12-29 14:49:47.037263',1,'source',NULL,0.016);
INSERT INTO "study_steps" VALUES('29c7b8670de2fcd8d86f2310',4,1,'item',11,NULL,1,'2026-12-29 14:49:47.090669','2026-12-29 14:49:47.103169',1,'4',NULL,0.012);
CREATE INDEX ix_saved_rewrites_batch ON saved_rewrites (batch);
CREATE INDEX ix_runs_corpus_id ON runs (corpus_id);
CREATE INDEX ix_study_items_run_id ON study_items (run_id);
COMMIT;
