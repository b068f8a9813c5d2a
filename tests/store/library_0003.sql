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
INSERT INTO "events" VALUES('staged',1,NULL,0,1800000000.0,'SettingsChanged','{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":300,"seats":6,"clock":30,"seen_cards":true}}');
INSERT INTO "events" VALUES('staged',2,NULL,0,1800000000.0,'HostChanged','{"player":"ann","absent_host":null}');
INSERT INTO "events" VALUES('staged',3,NULL,0,1800000000.0,'Seated','{"player":"ann","name":"Ann","seat":0,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('staged',4,NULL,0,1800000000.0,'BoughtIn','{"player":"ann","chips":300}');
INSERT INTO "events" VALUES('staged',5,NULL,0,1800000000.0,'Seated','{"player":"bob","name":"Bob","seat":1,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('staged',6,NULL,0,1800000000.0,'BoughtIn','{"player":"bob","chips":300}');
INSERT INTO "events" VALUES('staged',7,NULL,0,1800000000.0,'StatusChanged','{"status":"playing"}');
INSERT INTO "events" VALUES('staged',8,NULL,1,1800000000.0,'Dealt','{"players":[{"id":"ann","name":"Ann","seat":0,"stack":300},{"id":"bob","name":"Bob","seat":1,"stack":300}],"game":"stud","rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"AsAh2cKsKh8c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8d8h8s9c9d9h9sTcTdThTsJcJdJhJsQcQdQhQsKcKdAcAd"}');
INSERT INTO "events" VALUES('staged',9,NULL,1,1800000000.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('staged',10,NULL,1,1800000000.0,'Acted','{"action":"fold","timed_out":false}');
INSERT INTO "events" VALUES('staged',11,NULL,1,1800000000.0,'HandEnded','{"net":[1,-1]}');
CREATE TABLE hand_texts (
	id TEXT NOT NULL, 
	text TEXT NOT NULL, 
	review TEXT, 
	share TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES hands (id), 
	UNIQUE (share)
);
INSERT INTO "hand_texts" VALUES('48a09b9e43f8138dfb5c1f06','variant = "F7S"
ante_trimming_status = true
antes = [
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    300,
    300,
]
actions = [
    "d dh p1 AsAh2c",
    "d dh p2 ????8c",
    "p1 cbr 5",
    "p2 f",
]
players = [
    "Ann",
    "Bob",
]
hand = 1
_rules = "home"
_seen_by = 1
finishing_stacks = [
    301,
    299,
]
year = 2027
month = 1
day = 15
time_zone = "UTC"
time = 08:00:00
',NULL,NULL);
INSERT INTO "hand_texts" VALUES('366814dbe9b68dab36c49926','PokerStars Hand #7: 7 Card Stud Hi/Lo Limit (€500/€1,000 EUR) - 2026/01/02 3:04:05 ET
Table ''Razz Limit'' 8-max
Seat 1: Zoë (€600 in chips)
Seat 2: Zoë: folds (€1,100 in chips)
Seat 4: a [b] (€9,000.50 in chips)
Seat 5: 李 (€9,000 in chips)
Seat 6: resting (€50 in chips) is sitting out
Zoë: posts the ante €100
Zoë: folds: posts the ante €100
a [b]: posts the ante €100
李: posts the ante €100
*** 3rd STREET ***
Dealt to Zoë [3c]
Dealt to Zoë: folds [3d]
Dealt to a [b] [Ks Kh Kc]
Dealt to 李 [Qc]
Zoë: brings in for €500 and is all-in
Zoë: folds: raises €500 to €1,000 and is all-in
李 said, "a [b]: folds"
a [b]: calls €1,000
李: calls €1,000
*** 4th STREET ***
Dealt to Zoë [3c] [4h]
Dealt to Zoë: folds [3d] [4s]
Dealt to a [b] [Ks Kh Kc] [9d]
Dealt to 李 [Qc] [Jd]
a [b]: bets €500
李: calls €500
*** 5th STREET ***
Dealt to Zoë [3c 4h] [7s]
Dealt to Zoë: folds [3d 4s] [7h]
Dealt to a [b] [Ks Kh Kc 9d] [9s]
Dealt to 李 [Qc Jd] [8c]
a [b]: bets €1,000
李: folds
Uncalled bet (€1,000) returned to a [b]
*** 6th STREET ***
Dealt to Zoë [3c 4h 7s] [Kd]
Dealt to Zoë: folds [3d 4s 7h] [Jc]
Dealt to a [b] [Ks Kh Kc 9d 9s] [Ts]
*** RIVER ***
Dealt to a [b] [Ks Kh Kc 9d 9s Ts] [Td]
*** SHOW DOWN ***
a [b]: shows [Ks Kh Kc 9d 9s Ts Td] (HI: a full house, Kings full of Tens)
a [b] collected €1,000 from side pot-2
Zoë: folds: shows [2h Ac 3d 4s 7h Jc Qd] (HI: high card Ace; LO: 7,4,3,2,A)
a [b] collected €750 from side pot-1
Zoë: folds collected €750 from side pot-1
Zoë: shows [Qh Ad 3c 4h 7s Kd 2d] (HI: high card Ace; LO: 7,4,3,2,A)
a [b] collected €1,198.50 from main pot
Zoë collected €599.25 from main pot
Zoë: folds collected €599.25 from main pot
*** SUMMARY ***
Total pot €4,900 Main pot €2,397. Side pot-1 €1,500. Side pot-2 €1,000. | Rake €3','{"chances":[],"decisions":[],"caveat":"This hand could not be reviewed."}',NULL);
INSERT INTO "hand_texts" VALUES('6e2874ff2cc8b4f7113513d7','PokerStars Home Game Hand #1002886491409: {Doorcard: home rules, chips, ante 1, bring-in 2} 7 Card Stud Limit (5/10)
Table ''Doorcard'' 8-max
Seat 1: Dan (100 in chips)
Seat 2: Eve (100 in chips)
Dan: posts the ante 1
Eve: posts the ante 1
*** 3rd STREET ***
Dealt to Dan [3c]
Dealt to Eve [9c]
Dan: bets 5
Eve: folds
Uncalled bet (5) returned to Dan
Dan collected 2 from pot
*** SUMMARY ***
Total pot 2 | Rake 0',NULL,NULL);
INSERT INTO "hand_texts" VALUES('d66529cdf92c72264f4ef782','PokerStars Home Game Hand #1002886491409: {Doorcard: home rules, chips, ante 1, bring-in 2} 7 Card Stud Limit (5/10)
Table ''Doorcard'' 8-max
Seat 1: Dan (100 in chips)
Seat 2: Eve (100 in chips)
Dan: posts the ante 1
Eve: posts the ante 1
*** 3rd STREET ***
Dealt to Dan [Qs Qh 3c]
Dealt to Eve [9c]
Dan: bets 5
Eve: folds
Uncalled bet (5) returned to Dan
Dan collected 2 from pot
*** SUMMARY ***
Total pot 2 | Rake 0',NULL,NULL);
INSERT INTO "hand_texts" VALUES('f09e59f1b7822981010b0b55','Full Tilt Poker Game #8: Table Here (6 max) - 1K/2K Ante 200 - Limit Razz - 03:04:05 ET - 2026/01/02
Seat 1: Ann (300)
Seat 2: Ann folds (10,000)
Seat 3: Cat (10,000)
Ann antes 200
Ann folds antes 200
Cat antes 200
*** 3RD STREET ***
Dealt to Ann [Ks]
Dealt to Ann folds [5d]
Dealt to Cat [Ac 2c] [3c]
Ann brings in for 100, and is all in
Cat: Ann folds
Ann folds calls 300
Cat completes it to 1,000
Ann folds folds
Uncalled bet of 700 returned to Cat
Ann shows [Qs Js Ks]
*** 4TH STREET ***
Dealt to Ann [Qs Js Ks] [Kd]
Dealt to Cat [Ac 2c 3c] [4c]
*** 5TH STREET ***
Dealt to Ann [Qs Js Ks Kd] [Kh]
Dealt to Cat [Ac 2c 3c 4c] [5c]
*** 6TH STREET ***
Dealt to Ann [Qs Js Ks Kd Kh] [Qd]
Dealt to Cat [Ac 2c 3c 4c 5c] [6c]
*** 7TH STREET ***
Dealt to Ann [Qs Js Ks Kd Kh Qd] [Qh]
Dealt to Cat [Ac 2c 3c 4c 5c 6c] [7c]
Cat wins the side pot (400) with 5,4,3,2,A
Cat wins the main pot (900) with 5,4,3,2,A
*** SUMMARY ***
Total pot 1,300 Main pot 900. Side pot 400. | Rake 0','{"chances":[],"decisions":[],"caveat":"An estimate."}',NULL);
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
INSERT INTO "hands" VALUES('48a09b9e43f8138dfb5c1f06','ann',0,'stud','chips',1800000000.0,100,0.1,1,1,0,0,0,0,0,'As Ah 2c',0);
INSERT INTO "hands" VALUES('366814dbe9b68dab36c49926','ann',2,'stud8','EUR',1767323045.0,134850,1.3485,1,0,0,0,1,1,1,'Ks Kh Kc',1);
INSERT INTO "hands" VALUES('6e2874ff2cc8b4f7113513d7','ann',NULL,'stud','chips',1.79870780272683286667e+09,0,0.0,0,0,0,0,0,0,0,'',1);
INSERT INTO "hands" VALUES('d66529cdf92c72264f4ef782','ann',0,'stud','chips',1.79870780272683286667e+09,100,0.1,1,1,0,0,0,0,0,'Qs Qh 3c',0);
INSERT INTO "hands" VALUES('f09e59f1b7822981010b0b55','ann',2,'razz','play money',1767323045.0,80000,0.4,1,1,0,0,1,1,1,'Ac 2c 3c',1);
CREATE TABLE members (
	visitor TEXT NOT NULL, 
	table_id TEXT NOT NULL, filed INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (visitor, table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "members" VALUES('ann','staged',11);
INSERT INTO "members" VALUES('bob','staged',0);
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
INSERT INTO "tables" VALUES('staged','ann',1800000000.0,1800000000.0,'{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":300,"seats":6,"clock":30,"seen_cards":true},"status":"playing","hands":1,"names":["Ann","Bob"],"results":{"ann":1,"bob":-1}}','71273962{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":300,"seats":6,"clock":30,"seen_cards":true},"host":"ann","absent_host":null,"status":"playing","locked":false,"players":{"ann":{"id":"ann","name":"Ann","seat":0,"bot":null,"stack":301,"bought":300,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false},"bob":{"id":"bob","name":"Bob","seat":1,"bot":null,"stack":299,"bought":300,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false}},"barred":[],"claims":{},"chat":[],"dealt_in":[{"id":"ann","name":"Ann","seat":0,"stack":300},{"id":"bob","name":"Bob","seat":1,"stack":300}],"running":false,"street":3,"hurried":false,"hands_dealt":1,"rotation_start":0,"since":1800000000.0,"grace_ends":0.0,"sequence":11}');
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
