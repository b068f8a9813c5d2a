-- Written by the release with schema 0003: a removed bot is to act, and the host has pressed End game.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE devices (
	token_hash TEXT NOT NULL, 
	visitor TEXT NOT NULL, 
	PRIMARY KEY (token_hash)
);
CREATE TABLE events (
	table_id TEXT NOT NULL, 
	sequence INTEGER NOT NULL, 
	command_id TEXT, 
	hand INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	kind TEXT NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (table_id, sequence), 
	CONSTRAINT one_command_once UNIQUE (table_id, command_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "events" VALUES('stuck',1,NULL,0,1800000000.0,'SettingsChanged','{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":300,"seats":6,"clock":30,"seen_cards":true}}');
INSERT INTO "events" VALUES('stuck',2,NULL,0,1800000000.0,'HostChanged','{"player":"ann","absent_host":null}');
INSERT INTO "events" VALUES('stuck',3,NULL,0,1800000000.0,'Seated','{"player":"ann","name":"Ann","seat":0,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('stuck',4,NULL,0,1800000000.0,'BoughtIn','{"player":"ann","chips":300}');
INSERT INTO "events" VALUES('stuck',5,NULL,0,1800000000.0,'Seated','{"player":"bot-4","name":"Deuce","seat":1,"bot":"novice","remote_bot":false}');
INSERT INTO "events" VALUES('stuck',6,NULL,0,1800000000.0,'BoughtIn','{"player":"bot-4","chips":300}');
INSERT INTO "events" VALUES('stuck',7,NULL,0,1800000000.0,'Seated','{"player":"bot-6","name":"Kicker","seat":2,"bot":"regular","remote_bot":false}');
INSERT INTO "events" VALUES('stuck',8,NULL,0,1800000000.0,'BoughtIn','{"player":"bot-6","chips":300}');
INSERT INTO "events" VALUES('stuck',9,NULL,0,1800000000.0,'StatusChanged','{"status":"playing"}');
INSERT INTO "events" VALUES('stuck',10,NULL,1,1800000000.0,'Dealt','{"players":[{"id":"ann","name":"Ann","seat":0,"stack":300},{"id":"bot-4","name":"Deuce","seat":1,"stack":300},{"id":"bot-6","name":"Kicker","seat":2,"stack":300}],"game":"stud","rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"AsAh2cKsKh8cQsQh9d2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8d8h8s9c9h9sTcTdThTsJcJdJhJsQcQdKcKdAcAd"}');
INSERT INTO "events" VALUES('stuck',11,NULL,1,1800000000.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('stuck',12,NULL,1,1800000000.0,'BeganLeaving','{"player":"bot-4","barred":false}');
INSERT INTO "events" VALUES('stuck',13,NULL,1,1800000000.0,'StatusChanged','{"status":"ending"}');
CREATE TABLE hand_texts (
	id TEXT NOT NULL, 
	text TEXT NOT NULL, 
	review TEXT, 
	share TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES hands (id), 
	UNIQUE (share)
);
CREATE TABLE handovers (
	visitor TEXT NOT NULL, 
	token_hash TEXT NOT NULL, 
	expires DOUBLE NOT NULL, 
	PRIMARY KEY (visitor), 
	UNIQUE (token_hash)
);
CREATE TABLE hands (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	seat INTEGER, 
	game TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	played DOUBLE NOT NULL, 
	net BIGINT NOT NULL, 
	big_bets DOUBLE NOT NULL, 
	entered BOOLEAN NOT NULL, 
	completed BOOLEAN NOT NULL, 
	could_steal BOOLEAN NOT NULL, 
	stole BOOLEAN NOT NULL, 
	saw_fourth BOOLEAN NOT NULL, 
	showdown BOOLEAN NOT NULL, 
	won_showdown BOOLEAN NOT NULL, 
	cards TEXT NOT NULL, 
	reviewed BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE members (
	visitor TEXT NOT NULL, 
	table_id TEXT NOT NULL, filed INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (visitor, table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "members" VALUES('ann','stuck',0);
CREATE TABLE mistakes (
	hand TEXT NOT NULL, 
	move INTEGER NOT NULL, 
	loss DOUBLE NOT NULL, 
	taken TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	PRIMARY KEY (hand, move), 
	FOREIGN KEY(hand) REFERENCES hands (id)
);
CREATE TABLE owners (
	visitor TEXT NOT NULL, 
	PRIMARY KEY (visitor)
);
CREATE TABLE presence (
	table_id TEXT NOT NULL, 
	server TEXT NOT NULL, 
	visitors TEXT NOT NULL, 
	PRIMARY KEY (table_id, server), 
	FOREIGN KEY(server) REFERENCES servers (name) ON DELETE CASCADE
);
CREATE TABLE servers (
	name TEXT NOT NULL, 
	seen DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE tables (
	id TEXT NOT NULL, 
	created_by TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	updated DOUBLE NOT NULL, 
	summary TEXT NOT NULL, checkpoint TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('stuck','ann',1800000000.0,1800000000.0,'{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":300,"seats":6,"clock":30,"seen_cards":true},"status":"ending","hands":1,"names":["Ann","Deuce","Kicker"],"results":{"ann":0}}','71273962{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":300,"seats":6,"clock":30,"seen_cards":true},"host":"ann","absent_host":null,"status":"ending","locked":false,"players":{"ann":{"id":"ann","name":"Ann","seat":0,"bot":null,"stack":300,"bought":300,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false},"bot-4":{"id":"bot-4","name":"Deuce","seat":1,"bot":"novice","stack":300,"bought":300,"sitting_out":false,"leaving":true,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false},"bot-6":{"id":"bot-6","name":"Kicker","seat":2,"bot":"regular","stack":300,"bought":300,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false}},"barred":[],"claims":{},"chat":[],"dealt_in":[{"id":"ann","name":"Ann","seat":0,"stack":300},{"id":"bot-4","name":"Deuce","seat":1,"stack":300},{"id":"bot-6","name":"Kicker","seat":2,"stack":300}],"running":true,"street":3,"hurried":false,"hands_dealt":1,"rotation_start":0,"since":1800000000.0,"grace_ends":0.0,"sequence":13}');
CREATE TABLE terminal_files (
	name TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE INDEX ix_tables_created ON tables (created);
CREATE INDEX events_by_hand ON events (table_id, hand);
CREATE INDEX hands_by_owner ON hands (owner, played);
CREATE INDEX hands_to_review ON hands (reviewed, played);
CREATE INDEX ix_mistakes_loss ON mistakes (loss);
COMMIT;
