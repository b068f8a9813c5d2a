BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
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
INSERT INTO "events" VALUES('kept',1,NULL,0,1800000000.0,'SettingsChanged','{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":6,"seats":4,"clock":30,"seen_cards":true}}');
INSERT INTO "events" VALUES('kept',2,NULL,0,1800000000.0,'HostChanged','{"player":"ann","absent_host":null}');
INSERT INTO "events" VALUES('kept',3,NULL,0,1800000000.0,'Seated','{"player":"ann","name":"Ann","seat":0,"bot":null}');
INSERT INTO "events" VALUES('kept',4,NULL,0,1800000000.0,'BoughtIn','{"player":"ann","chips":6}');
INSERT INTO "events" VALUES('kept',5,NULL,0,1800000000.0,'Seated','{"player":"bob","name":"Bob","seat":1,"bot":null}');
INSERT INTO "events" VALUES('kept',6,NULL,0,1800000000.0,'BoughtIn','{"player":"bob","chips":6}');
INSERT INTO "events" VALUES('kept',7,NULL,0,1800000000.0,'Seated','{"player":"bot-6","name":"Deuce","seat":2,"bot":"novice"}');
INSERT INTO "events" VALUES('kept',8,NULL,0,1800000000.0,'BoughtIn','{"player":"bot-6","chips":6}');
INSERT INTO "events" VALUES('kept',9,NULL,0,1800000000.0,'LockChanged','{"locked":true}');
INSERT INTO "events" VALUES('kept',10,NULL,0,1800000000.0,'Said','{"player":"bob","name":"Bob","text":"Good luck"}');
INSERT INTO "events" VALUES('kept',11,NULL,0,1800000000.0,'Renamed','{"player":"bob","name":"Bobby"}');
INSERT INTO "events" VALUES('kept',12,NULL,0,1800000000.0,'StatusChanged','{"status":"playing"}');
INSERT INTO "events" VALUES('kept',13,NULL,1,1800000000.0,'Dealt','{"players":[{"id":"ann","name":"Ann","seat":0,"stack":6},{"id":"bob","name":"Bobby","seat":1,"stack":6},{"id":"bot-6","name":"Deuce","seat":2,"stack":6}],"game":"stud","rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"AsAh2cKsKh8cQsQh9d2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8d8h8s9c9h9sTcTdThTsJcJdJhJsQcQdKcKdAcAd"}');
INSERT INTO "events" VALUES('kept',14,NULL,1,1800000000.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('kept',15,NULL,1,1800000000.0,'Acted','{"action":"fold","timed_out":false}');
INSERT INTO "events" VALUES('kept',16,NULL,1,1800000000.0,'Acted','{"action":"fold","timed_out":false}');
INSERT INTO "events" VALUES('kept',17,NULL,1,1800000000.0,'HandEnded','{"net":[2,-1,-1]}');
INSERT INTO "events" VALUES('kept',18,NULL,1,1800000000.0,'Showed','{"hand_seat":0}');
INSERT INTO "events" VALUES('kept',19,NULL,2,1800000000.0,'Dealt','{"players":[{"id":"ann","name":"Ann","seat":0,"stack":8},{"id":"bob","name":"Bobby","seat":1,"stack":5},{"id":"bot-6","name":"Deuce","seat":2,"stack":5}],"game":"stud","rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"AsAh2cKsKh8cQsQh9d2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8d8h8s9c9h9sTcTdThTsJcJdJhJsQcQdKcKdAcAd"}');
INSERT INTO "events" VALUES('kept',20,NULL,2,1800000000.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('kept',21,NULL,2,1800000000.0,'Acted','{"action":"call 4","timed_out":false}');
INSERT INTO "events" VALUES('kept',22,NULL,2,1800000000.0,'Acted','{"action":"fold","timed_out":false}');
INSERT INTO "events" VALUES('kept',23,NULL,2,1800000000.0,'RanOut','{}');
INSERT INTO "events" VALUES('kept',24,NULL,2,1800000000.0,'RanOut','{}');
INSERT INTO "events" VALUES('kept',25,NULL,2,1800000000.0,'RanOut','{}');
INSERT INTO "events" VALUES('kept',26,NULL,2,1800000000.0,'RanOut','{}');
INSERT INTO "events" VALUES('kept',27,NULL,2,1800000000.0,'HandEnded','{"net":[6,-5,-1]}');
INSERT INTO "events" VALUES('kept',28,NULL,2,1800000000.0,'SeatClaimed','{"claimant":"new","player":"bob"}');
INSERT INTO "events" VALUES('kept',29,NULL,2,1800000000.0,'ClaimAnswered','{"claimant":"new","granted":true}');
INSERT INTO "events" VALUES('kept',30,NULL,2,1800000000.0,'SeatGiven','{"player":"bob","heir":"new"}');
INSERT INTO "events" VALUES('kept',31,NULL,2,1800000000.0,'BoughtIn','{"player":"new","chips":6}');
INSERT INTO "events" VALUES('kept',32,NULL,3,1800000000.0,'Dealt','{"players":[{"id":"ann","name":"Ann","seat":0,"stack":14},{"id":"new","name":"Bobby","seat":1,"stack":6},{"id":"bot-6","name":"Deuce","seat":2,"stack":4}],"game":"stud","rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"JsJh3cTsTh7c5s5h9d2c2d2h2s3d3h3s4c4d4h4s5c5d6c6d6h6s7d7h7s8c8d8h8s9c9h9sTcTdJcJdQcQdQhQsKcKdKhKsAcAdAhAs"}');
INSERT INTO "events" VALUES('kept',33,NULL,3,1800000000.0,'Acted','{"action":"bring-in 2","timed_out":false}');
CREATE TABLE hand_texts (
	id TEXT NOT NULL, 
	text TEXT NOT NULL, 
	review TEXT, 
	share TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES hands (id), 
	UNIQUE (share)
);
INSERT INTO "hand_texts" VALUES('2c593de97edbd675cd5c4f68','variant = "F7S"
ante_trimming_status = true
antes = [
    1,
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    6,
    6,
    6,
]
actions = [
    "d dh p1 AsAh2c",
    "d dh p2 ????8c",
    "d dh p3 ????9d",
    "p1 cbr 5",
    "p2 f",
    "p3 f",
    "p1 sm AsAh2c",
]
players = [
    "Ann",
    "Bobby",
    "Deuce",
]
hand = 1
_rules = "home"
_seen_by = 1
finishing_stacks = [
    8,
    5,
    5,
]
year = 2027
month = 1
day = 15
time_zone = "UTC"
time = 08:00:00
',NULL,NULL);
INSERT INTO "hand_texts" VALUES('b4b6a283277b06f34e02a001','variant = "F7S"
ante_trimming_status = true
antes = [
    1,
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    6,
    6,
    6,
]
actions = [
    "d dh p1 ????2c",
    "d dh p2 KsKh8c",
    "d dh p3 ????9d",
    "p1 cbr 5",
    "p2 f",
    "p3 f",
    "p1 sm AsAh2c",
]
players = [
    "Ann",
    "Bobby",
    "Deuce",
]
hand = 1
_rules = "home"
_seen_by = 2
finishing_stacks = [
    8,
    5,
    5,
]
year = 2027
month = 1
day = 15
time_zone = "UTC"
time = 08:00:00
',NULL,NULL);
INSERT INTO "hand_texts" VALUES('9ac7fd7c74282d9a393700df','variant = "F7S"
ante_trimming_status = true
antes = [
    1,
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    8,
    5,
    5,
]
actions = [
    "d dh p1 AsAh2c",
    "d dh p2 ????8c",
    "d dh p3 ????9d",
    "p1 cbr 5",
    "p2 cc",
    "p3 f",
    "d dh p1 2d",
    "d dh p2 2h",
    "d dh p1 2s",
    "d dh p2 3c",
    "d dh p1 3d",
    "d dh p2 3h",
    "d dh p1 3s",
    "d dh p2 ??",
    "p1 sm AsAh2c2d2s3d3s",
    "p2 sm KsKh8c2h3c3h4c",
]
players = [
    "Ann",
    "Bobby",
    "Deuce",
]
hand = 2
_rules = "home"
_seen_by = 1
finishing_stacks = [
    14,
    0,
    4,
]
year = 2027
month = 1
day = 15
time_zone = "UTC"
time = 08:00:00
',NULL,NULL);
INSERT INTO "hand_texts" VALUES('74e85b09e4045dacea9c237c','variant = "F7S"
ante_trimming_status = true
antes = [
    1,
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    8,
    5,
    5,
]
actions = [
    "d dh p1 ????2c",
    "d dh p2 KsKh8c",
    "d dh p3 ????9d",
    "p1 cbr 5",
    "p2 cc",
    "p3 f",
    "d dh p1 2d",
    "d dh p2 2h",
    "d dh p1 2s",
    "d dh p2 3c",
    "d dh p1 3d",
    "d dh p2 3h",
    "d dh p1 ??",
    "d dh p2 4c",
    "p1 sm AsAh2c2d2s3d3s",
    "p2 sm KsKh8c2h3c3h4c",
]
players = [
    "Ann",
    "Bobby",
    "Deuce",
]
hand = 2
_rules = "home"
_seen_by = 2
finishing_stacks = [
    14,
    0,
    4,
]
year = 2027
month = 1
day = 15
time_zone = "UTC"
time = 08:00:00
',NULL,NULL);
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
INSERT INTO "hands" VALUES('2c593de97edbd675cd5c4f68','ann',0,'stud','chips',1800000000.0,200,0.2,1,1,0,0,0,0,0,'As Ah 2c',0);
INSERT INTO "hands" VALUES('b4b6a283277b06f34e02a001','bob',1,'stud','chips',1800000000.0,-100,-0.1,0,0,0,0,0,0,0,'Ks Kh 8c',0);
INSERT INTO "hands" VALUES('9ac7fd7c74282d9a393700df','ann',0,'stud','chips',1800000000.0,600,0.6,1,1,0,0,1,1,1,'As Ah 2c',0);
INSERT INTO "hands" VALUES('74e85b09e4045dacea9c237c','bob',1,'stud','chips',1800000000.0,-500,-0.5,1,0,0,0,1,1,0,'Ks Kh 8c',0);
CREATE TABLE members (
	visitor TEXT NOT NULL, 
	table_id TEXT NOT NULL, 
	PRIMARY KEY (visitor, table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "members" VALUES('ann','kept');
INSERT INTO "members" VALUES('bob','kept');
INSERT INTO "members" VALUES('new','kept');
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
CREATE TABLE tables (
	id TEXT NOT NULL, 
	created_by TEXT NOT NULL, 
	created DOUBLE NOT NULL, 
	updated DOUBLE NOT NULL, 
	summary TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('kept','ann',1800000000.0,1800000000.0,'{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":6,"seats":4,"clock":30,"seen_cards":true},"status":"playing","hands":3,"names":["Ann","Bobby","Deuce"],"results":{"ann":8,"new":-6}}');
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
