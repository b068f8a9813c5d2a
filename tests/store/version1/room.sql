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
INSERT INTO "devices" VALUES('0fc7dd2d1973a8b7ee27989d67c360de201e457d61353cefe259046698d34380','2d20e1e1239d965ec9935831');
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
INSERT INTO "events" VALUES('friday',1,NULL,0,1796155202.0,'SettingsChanged','{"settings":{"games":["stud"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":100,"seats":6,"clock":600,"seen_cards":true}}');
INSERT INTO "events" VALUES('friday',2,NULL,0,1796155202.0,'HostChanged','{"player":"2d20e1e1239d965ec9935831","absent_host":null}');
INSERT INTO "events" VALUES('friday',3,NULL,0,1796155204.0,'Seated','{"player":"2d20e1e1239d965ec9935831","name":"2d20e1e1239d965ec993","seat":0,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('friday',4,NULL,0,1796155204.0,'BoughtIn','{"player":"2d20e1e1239d965ec9935831","chips":100}');
INSERT INTO "events" VALUES('friday',5,NULL,0,1796155206.0,'Renamed','{"player":"2d20e1e1239d965ec9935831","name":"Ann"}');
INSERT INTO "events" VALUES('friday',6,NULL,0,1796155208.0,'Seated','{"player":"bot-5","name":"Deuce","seat":1,"bot":"novice","remote_bot":false}');
INSERT INTO "events" VALUES('friday',7,NULL,0,1796155208.0,'BoughtIn','{"player":"bot-5","chips":100}');
INSERT INTO "events" VALUES('friday',8,NULL,0,1796155210.0,'StatusChanged','{"status":"playing"}');
INSERT INTO "events" VALUES('friday',9,NULL,1,1796155212.0,'Dealt','{"players":[{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":0,"stack":100},{"id":"bot-5","name":"Deuce","seat":1,"stack":100}],"game":"stud","rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"5dTs7c4d8h6s4cQh2cJs8cTc8s6c9s9h2sThAhQs7sKs8d4s9c5h3dTd3c9d7dJdAsJh3hAdKdKc5s5c2h3sAc4hJc2dQd6hKh7h6dQc"}');
INSERT INTO "events" VALUES('friday',10,NULL,1,1796155214.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',11,NULL,1,1796155216.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',12,NULL,1,1796155218.0,'Acted','{"action":"bet 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',13,NULL,1,1796155220.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',14,NULL,1,1796155222.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',15,NULL,1,1796155224.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',16,NULL,1,1796155226.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',17,NULL,1,1796155228.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',18,NULL,1,1796155230.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',19,NULL,1,1796155232.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',20,NULL,1,1796155232.0,'HandEnded','{"net":[41,-41]}');
INSERT INTO "events" VALUES('friday',21,NULL,1,1796155234.0,'Hurried','{}');
INSERT INTO "events" VALUES('friday',22,NULL,1,1796155236.0,'Seated','{"player":"79e510ebe0b60fa3c088af65","name":"Bob","seat":2,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('friday',23,NULL,1,1796155236.0,'BoughtIn','{"player":"79e510ebe0b60fa3c088af65","chips":100}');
INSERT INTO "events" VALUES('friday',24,NULL,1,1796155238.0,'Seated','{"player":"261b239d4d3da106af71f38a","name":"Cat","seat":3,"bot":null,"remote_bot":true}');
INSERT INTO "events" VALUES('friday',25,NULL,1,1796155238.0,'BoughtIn','{"player":"261b239d4d3da106af71f38a","chips":100}');
INSERT INTO "events" VALUES('friday',26,NULL,1,1796155240.0,'Said','{"player":"79e510ebe0b60fa3c088af65","name":"Bob","text":"Good luck ♠"}');
INSERT INTO "events" VALUES('friday',27,NULL,1,1796155242.0,'LockChanged','{"locked":true}');
INSERT INTO "events" VALUES('friday',28,NULL,1,1796155244.0,'LockChanged','{"locked":false}');
INSERT INTO "events" VALUES('friday',29,NULL,1,1796155246.0,'SeatClaimed','{"claimant":"df244b2cd324d67d2dd94078","player":"79e510ebe0b60fa3c088af65"}');
INSERT INTO "events" VALUES('friday',30,NULL,1,1796155248.0,'ClaimAnswered','{"claimant":"df244b2cd324d67d2dd94078","granted":true}');
INSERT INTO "events" VALUES('friday',31,NULL,1,1796155248.0,'SeatGiven','{"player":"79e510ebe0b60fa3c088af65","heir":"df244b2cd324d67d2dd94078"}');
INSERT INTO "events" VALUES('friday',32,NULL,1,1796155250.0,'SettingsChanged','{"settings":{"games":["stud8"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":12,"seats":6,"clock":600,"seen_cards":true}}');
INSERT INTO "events" VALUES('friday',33,NULL,1,1796155252.0,'Seated','{"player":"d156e57a0793fff26763ac8b","name":"Zoë","seat":4,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('friday',34,NULL,1,1796155252.0,'BoughtIn','{"player":"d156e57a0793fff26763ac8b","chips":12}');
INSERT INTO "events" VALUES('friday',35,NULL,2,1796155254.0,'Dealt','{"players":[{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":0,"stack":141},{"id":"bot-5","name":"Deuce","seat":1,"stack":59},{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":2,"stack":100},{"id":"261b239d4d3da106af71f38a","name":"Cat","seat":3,"stack":100},{"id":"d156e57a0793fff26763ac8b","name":"Zoë","seat":4,"stack":12}],"game":"stud8","rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"4c7d3hThTd4h2s4s8dAs5h8c2d9cTs5sKcAd7sQd8hJh2c3d9s6s5cJd4dQc3sKh3cTcKd6h9dJs6c9h2hJcQsAcQh8s5d7hKs6d7cAh"}');
INSERT INTO "events" VALUES('friday',36,NULL,2,1796155256.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',37,NULL,2,1796155258.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',38,NULL,2,1796155260.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',39,NULL,2,1796155262.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',40,NULL,2,1796155264.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',41,NULL,2,1796155266.0,'Acted','{"action":"bet 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',42,NULL,2,1796155268.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',43,NULL,2,1796155270.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',44,NULL,2,1796155272.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',45,NULL,2,1796155274.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',46,NULL,2,1796155276.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',47,NULL,2,1796155278.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',48,NULL,2,1796155280.0,'Acted','{"action":"call 1","timed_out":false}');
INSERT INTO "events" VALUES('friday',49,NULL,2,1796155282.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',50,NULL,2,1796155284.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',51,NULL,2,1796155286.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',52,NULL,2,1796155288.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',53,NULL,2,1796155290.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',54,NULL,2,1796155292.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',55,NULL,2,1796155294.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',56,NULL,2,1796155296.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',57,NULL,2,1796155298.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',58,NULL,2,1796155300.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',59,NULL,2,1796155300.0,'HandEnded','{"net":[47,-41,-41,47,-12]}');
INSERT INTO "events" VALUES('friday',60,NULL,2,1796155302.0,'SettingsChanged','{"settings":{"games":["razz"],"rules":"online","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":100,"seats":6,"clock":600,"seen_cards":true}}');
INSERT INTO "events" VALUES('friday',61,NULL,2,1796155304.0,'BoughtIn','{"player":"df244b2cd324d67d2dd94078","chips":41}');
INSERT INTO "events" VALUES('friday',62,NULL,2,1796155306.0,'BoughtIn','{"player":"d156e57a0793fff26763ac8b","chips":100}');
INSERT INTO "events" VALUES('friday',63,NULL,3,1796155308.0,'Dealt','{"players":[{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":0,"stack":188},{"id":"bot-5","name":"Deuce","seat":1,"stack":18},{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":2,"stack":100},{"id":"261b239d4d3da106af71f38a","name":"Cat","seat":3,"stack":147},{"id":"d156e57a0793fff26763ac8b","name":"Zoë","seat":4,"stack":100}],"game":"razz","rules":"online","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"3h8d7d3dJdJh5sJs4d2c4cQs8cKh2hKdTcQdTh4s8s5dKc6h2dAcKs7s2s3cQh6c5h7cAh9h9c6s7hTd5c3s8h6d9dJcAd9sAsTsQc4h"}');
INSERT INTO "events" VALUES('friday',64,NULL,3,1796155310.0,'OutageNoted','{}');
INSERT INTO "events" VALUES('friday',65,NULL,3,1796155310.0,'ClockRestarted','{}');
INSERT INTO "events" VALUES('friday',66,NULL,3,1796156012.0,'Acted','{"action":"bring-in 2","timed_out":true}');
INSERT INTO "events" VALUES('friday',67,NULL,3,1796156014.0,'Acted','{"action":"call 2","timed_out":false}');
INSERT INTO "events" VALUES('friday',68,NULL,3,1796156016.0,'Acted','{"action":"call 2","timed_out":false}');
INSERT INTO "events" VALUES('friday',69,NULL,3,1796156018.0,'Acted','{"action":"call 2","timed_out":false}');
INSERT INTO "events" VALUES('friday',70,NULL,3,1796156020.0,'Acted','{"action":"call 2","timed_out":false}');
INSERT INTO "events" VALUES('friday',71,NULL,3,1796156022.0,'Acted','{"action":"bet 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',72,NULL,3,1796156024.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',73,NULL,3,1796156026.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',74,NULL,3,1796156028.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',75,NULL,3,1796156030.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',76,NULL,3,1796156032.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',77,NULL,3,1796156034.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',78,NULL,3,1796156036.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',79,NULL,3,1796156038.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',80,NULL,3,1796156040.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',81,NULL,3,1796156042.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',82,NULL,3,1796156044.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',83,NULL,3,1796156046.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',84,NULL,3,1796156048.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',85,NULL,3,1796156050.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',86,NULL,3,1796156052.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',87,NULL,3,1796156054.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',88,NULL,3,1796156056.0,'Acted','{"action":"call 10","timed_out":false}');
INSERT INTO "events" VALUES('friday',89,NULL,3,1796156056.0,'HandEnded','{"net":[-38,-18,-38,-38,132]}');
INSERT INTO "events" VALUES('friday',90,NULL,3,1796156058.0,'BoughtIn','{"player":"df244b2cd324d67d2dd94078","chips":38}');
INSERT INTO "events" VALUES('friday',91,NULL,3,1796156060.0,'SatOut','{"player":"d156e57a0793fff26763ac8b","out":true}');
INSERT INTO "events" VALUES('friday',92,NULL,3,1796156062.0,'Benched','{"player":"261b239d4d3da106af71f38a"}');
INSERT INTO "events" VALUES('friday',93,NULL,3,1796156064.0,'SatOut','{"player":"261b239d4d3da106af71f38a","out":false}');
INSERT INTO "events" VALUES('friday',94,NULL,3,1796156066.0,'SettingsChanged','{"settings":{"games":["stud"],"rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":100,"seats":6,"clock":600,"seen_cards":true}}');
INSERT INTO "events" VALUES('friday',95,NULL,4,1796156068.0,'BoughtIn','{"player":"bot-5","chips":100}');
INSERT INTO "events" VALUES('friday',96,NULL,4,1796156068.0,'Dealt','{"players":[{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":0,"stack":150},{"id":"bot-5","name":"Deuce","seat":1,"stack":100},{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":2,"stack":100},{"id":"261b239d4d3da106af71f38a","name":"Cat","seat":3,"stack":109}],"game":"stud","rules":"home","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"KsAc3c8d9s2d5d2sKc5c9d6s5h4d2c4sAhTsKd7c2h3dQdQs9h9cQcAs4hThJdQh8hAd7d8s7h4c6h3s6dKh6cJs7sTd8cJhJc3h5sTc"}');
INSERT INTO "events" VALUES('friday',97,NULL,4,1796156070.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',98,NULL,4,1796156072.0,'Acted','{"action":"fold","timed_out":false}');
INSERT INTO "events" VALUES('friday',99,NULL,4,1796156074.0,'Acted','{"action":"fold","timed_out":false}');
INSERT INTO "events" VALUES('friday',100,NULL,4,1796156076.0,'Acted','{"action":"fold","timed_out":false}');
INSERT INTO "events" VALUES('friday',101,NULL,4,1796156076.0,'HandEnded','{"net":[-1,3,-1,-1]}');
INSERT INTO "events" VALUES('friday',102,NULL,4,1796156078.0,'Showed','{"hand_seat":1}');
INSERT INTO "events" VALUES('friday',103,NULL,4,1796156080.0,'BeganLeaving','{"player":"d156e57a0793fff26763ac8b","barred":true}');
INSERT INTO "events" VALUES('friday',104,NULL,4,1796156080.0,'Left','{"player":"d156e57a0793fff26763ac8b"}');
INSERT INTO "events" VALUES('friday',105,NULL,4,1796156082.0,'Readmitted','{"player":"d156e57a0793fff26763ac8b"}');
INSERT INTO "events" VALUES('friday',106,NULL,4,1796156084.0,'BeganLeaving','{"player":"bot-5","barred":false}');
INSERT INTO "events" VALUES('friday',107,NULL,4,1796156084.0,'Left','{"player":"bot-5"}');
INSERT INTO "events" VALUES('friday',108,NULL,4,1796156086.0,'HostChanged','{"player":"df244b2cd324d67d2dd94078","absent_host":"2d20e1e1239d965ec9935831"}');
INSERT INTO "events" VALUES('friday',109,NULL,4,1796156088.0,'HostChanged','{"player":"2d20e1e1239d965ec9935831","absent_host":null}');
INSERT INTO "events" VALUES('friday',110,NULL,4,1796156090.0,'SettingsChanged','{"settings":{"games":["stud8","razz"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":100,"seats":6,"clock":600,"seen_cards":true}}');
INSERT INTO "events" VALUES('friday',111,NULL,4,1796156092.0,'BoughtIn','{"player":"df244b2cd324d67d2dd94078","chips":1}');
INSERT INTO "events" VALUES('friday',112,NULL,5,1796156094.0,'Dealt','{"players":[{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":0,"stack":149},{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":2,"stack":100},{"id":"261b239d4d3da106af71f38a","name":"Cat","seat":3,"stack":108}],"game":"stud8","rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"8hAc6c3hKd4s8d7sKc7dQsJc9c9d6d5d6hTcQdKhAsAhQh3s5cTh5h5sKs8c2c4dTsAdJh3c2d7c2h7h8s9sQc4h6s3dJd2s4cTdJs9h"}');
INSERT INTO "events" VALUES('friday',113,NULL,5,1796156096.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',114,NULL,5,1796156098.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',115,NULL,5,1796156100.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('friday',116,NULL,5,1796156102.0,'Acted','{"action":"check","timed_out":false}');
INSERT INTO "events" VALUES('friday',117,NULL,5,1796156104.0,'Acted','{"action":"check","timed_out":false}');
INSERT INTO "events" VALUES('friday',118,NULL,5,1796156106.0,'Acted','{"action":"check","timed_out":false}');
INSERT INTO "events" VALUES('friday',119,NULL,5,1796156108.0,'Acted','{"action":"bet 10","timed_out":false}');
INSERT INTO "events" VALUES('ended',1,NULL,0,1796241602.0,'SettingsChanged','{"settings":{"games":["razz"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":6,"seats":6,"clock":30,"seen_cards":true}}');
INSERT INTO "events" VALUES('ended',2,NULL,0,1796241602.0,'HostChanged','{"player":"df244b2cd324d67d2dd94078","absent_host":null}');
INSERT INTO "events" VALUES('ended',3,NULL,0,1796241604.0,'Seated','{"player":"df244b2cd324d67d2dd94078","name":"Df244b2cd324d67d2dd9","seat":0,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('ended',4,NULL,0,1796241604.0,'BoughtIn','{"player":"df244b2cd324d67d2dd94078","chips":6}');
INSERT INTO "events" VALUES('ended',5,NULL,0,1796241606.0,'Renamed','{"player":"df244b2cd324d67d2dd94078","name":"Bob"}');
INSERT INTO "events" VALUES('ended',6,NULL,0,1796241608.0,'Seated','{"player":"2d20e1e1239d965ec9935831","name":"Ann","seat":1,"bot":null,"remote_bot":false}');
INSERT INTO "events" VALUES('ended',7,NULL,0,1796241608.0,'BoughtIn','{"player":"2d20e1e1239d965ec9935831","chips":6}');
INSERT INTO "events" VALUES('ended',8,NULL,0,1796241610.0,'StatusChanged','{"status":"playing"}');
INSERT INTO "events" VALUES('ended',9,NULL,1,1796241612.0,'Dealt','{"players":[{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":0,"stack":6},{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":1,"stack":6}],"game":"razz","rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"cards":"3cAdQc4hJd3sAh9d8c6dQsKd2h5sThAc9s6c9hTc8d2dJh4s7h9cQd5d2cJs3d6hAs4cKh7cKc4d8h5c5h8s7s7dTd2sJcTsKs3hQh6s"}');
INSERT INTO "events" VALUES('ended',10,NULL,1,1796241614.0,'Acted','{"action":"complete 5","timed_out":false}');
INSERT INTO "events" VALUES('ended',11,NULL,1,1796241616.0,'Acted','{"action":"call 5","timed_out":false}');
INSERT INTO "events" VALUES('ended',12,NULL,1,1796241618.0,'RanOut','{}');
INSERT INTO "events" VALUES('ended',13,NULL,1,1796241620.0,'RanOut','{}');
INSERT INTO "events" VALUES('ended',14,NULL,1,1796241622.0,'RanOut','{}');
INSERT INTO "events" VALUES('ended',15,NULL,1,1796241624.0,'RanOut','{}');
INSERT INTO "events" VALUES('ended',16,NULL,1,1796241624.0,'HandEnded','{"net":[-6,6]}');
INSERT INTO "events" VALUES('ended',17,NULL,1,1796241626.0,'StatusChanged','{"status":"ending"}');
INSERT INTO "events" VALUES('ended',18,NULL,1,1796241626.0,'StatusChanged','{"status":"ended"}');
CREATE TABLE hand_texts (
	id TEXT NOT NULL, 
	text TEXT NOT NULL, 
	review TEXT, 
	share TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES hands (id), 
	UNIQUE (share)
);
INSERT INTO "hand_texts" VALUES('cd5dbf6cbc21c39b4a039d87','variant = "FR"
ante_trimming_status = true
antes = [
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    6,
    6,
]
actions = [
    "d dh p1 ????Qc",
    "d dh p2 4hJd3s",
    "p1 cbr 5",
    "p2 cc",
    "d dh p1 Ah",
    "d dh p2 9d",
    "d dh p1 8c",
    "d dh p2 6d",
    "d dh p1 Qs",
    "d dh p2 Kd",
    "d dh p1 ??",
    "d dh p2 5s",
    "p1 sm 3cAdQcAh8cQs2h",
    "p2 sm 4hJd3s9d6dKd5s",
]
players = [
    "Bob",
    "Ann",
]
hand = 1
_rules = "casino"
_seen_by = 2
finishing_stacks = [
    0,
    12,
]
year = 2026
month = 12
day = 2
time_zone = "UTC"
time = 20:00:24
','{"chances":[{"seat":0,"shares":[0.44901873268466774,0.2275475765017739,0.20882247833467346,0.0,0.0]},{"seat":1,"shares":[0.5509812673153323,0.7724524234982261,0.7911775216653265,1.0,1.0]}],"decisions":[{"move":1,"street":3,"equity":0.68225,"equity_error":0.008663861725581723,"pot_odds":0.4166666666666667,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.31870000000000004,"loss_error":0.010396634070698072,"is_mistake":true,"verdict":"Call 5. You need 42% to call and have about 68%."},{"action":"call 5","label":"Call 5","value":0.31870000000000004,"error":0.010396634070698072,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Call 5. You need 42% to call and have about 68%."}],"taken":"call 5"}],"caveat":"Values are estimates, in big bets, against the expert''s model of your opponents."}','EzFm7d6OnI9Zx_5wQbP2iw');
INSERT INTO "hand_texts" VALUES('1e4e34e3355869ee53f726d9','variant = "F7S"
ante_trimming_status = true
antes = [
    1,
    1,
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    150,
    100,
    100,
    109,
]
actions = [
    "d dh p1 KsAc3c",
    "d dh p2 ????2d",
    "d dh p3 ????Kc",
    "d dh p4 ????6s",
    "p2 cbr 5",
    "p3 f",
    "p4 f",
    "p1 f",
    "p2 sm 8d9s2d",
]
players = [
    "Ann",
    "Deuce",
    "Bob",
    "Cat",
]
hand = 4
_rules = "home"
_seen_by = 1
finishing_stacks = [
    149,
    103,
    99,
    108,
]
year = 2026
month = 12
day = 1
time_zone = "UTC"
time = 20:14:36
','{"chances":[{"seat":0,"shares":[0.2566681735985533]},{"seat":1,"shares":[0.23046540401637006]},{"seat":2,"shares":[0.2523496240601503]},{"seat":3,"shares":[0.2605167983249262]}],"decisions":[{"move":3,"street":3,"equity":0.47275,"equity_error":0.013679516316985288,"pot_odds":0.35714285714285715,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.07404999999999999,"loss_error":0.09803139548124366,"is_mistake":false,"verdict":"Fold or call 5: it is close. You have about 47%."},{"action":"call 5","label":"Call 5","value":0.07404999999999999,"error":0.09803139548124366,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Call 5. You need 36% to call and have about 47%."},{"action":"raise 10","label":"Raise to 10","value":0.02702500000000001,"error":0.12076030235553403,"loss":0.047025,"loss_error":0.05403941732661447,"is_mistake":false,"verdict":"Raise to 10 or call 5: it is close. You have about 47%."}],"taken":"fold"}],"caveat":"Values are estimates, in big bets, against the expert''s model of your opponents."}',NULL);
INSERT INTO "hand_texts" VALUES('6ab2197d9a64dca5b6061b75','variant = "F7S/8"
ante_trimming_status = true
antes = [
    1,
    1,
    1,
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    141,
    59,
    100,
    100,
    12,
]
actions = [
    "d dh p1 4c7d3h",
    "d dh p2 ????4h",
    "d dh p3 ????8d",
    "d dh p4 ????8c",
    "d dh p5 ????Ts",
    "p1 cbr 5",
    "p2 cc",
    "p3 cc",
    "p4 cc",
    "p5 cc",
    "d dh p1 5s",
    "d dh p2 Kc",
    "d dh p3 Ad",
    "d dh p4 7s",
    "d dh p5 Qd",
    "p3 cbr 5",
    "p4 cc",
    "p5 cc",
    "p1 cc",
    "p2 cc",
    "d dh p1 8h",
    "d dh p2 Jh",
    "d dh p3 2c",
    "d dh p4 3d",
    "d dh p5 9s",
    "p3 cbr 10",
    "p4 cc",
    "p5 cc",
    "p1 cc",
    "p2 cc",
    "d dh p1 6s",
    "d dh p2 5c",
    "d dh p3 Jd",
    "d dh p4 4d",
    "d dh p5 Qc",
    "p1 cbr 10",
    "p2 cc",
    "p3 cc",
    "p4 cc",
    "d dh p1 3s",
    "d dh p2 ??",
    "d dh p3 ??",
    "d dh p4 ??",
    "d dh p5 ??",
    "p1 cbr 10",
    "p2 cc",
    "p3 cc",
    "p4 cc",
    "p1 sm 4c7d3h5s8h6s3s",
    "p2 sm ThTd4hKcJh5cKh",
    "p3 sm 2s4s8dAd2cJd3c",
    "p4 sm As5h8c7s3d4dTc",
    "p5 sm 2d9cTsQd9sQcKd",
]
players = [
    "Ann",
    "Deuce",
    "Bob",
    "Cat",
    "Zoë",
]
hand = 2
_rules = "casino"
_seen_by = 1
finishing_stacks = [
    188,
    18,
    59,
    147,
    0,
]
year = 2026
month = 12
day = 1
time_zone = "UTC"
time = 20:01:40
','{"chances":[{"seat":0,"shares":[0.2668797099100559,0.3832943319774473,0.28064650100366856,0.44377705627705627,0.5]},{"seat":1,"shares":[0.1929847662263998,0.14137468000565392,0.17438741607254102,0.0,0.0]},{"seat":2,"shares":[0.23527266834130134,0.22505221993623678,0.19234962275905026,0.0,0.0]},{"seat":3,"shares":[0.2147009966777408,0.15684434532690467,0.24149044784384296,0.46531385281385285,0.5]},{"seat":4,"shares":[0.09016185884450209,0.0934344227537575,0.11112601232089708,0.09090909090909091,0.0]}],"decisions":[{"move":0,"street":3,"equity":0.27825,"equity_error":0.005199759609828131,"pot_odds":null,"options":[{"action":"bring-in 2","label":"Bring in 2","value":0.3091875,"error":0.02993724112622938,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Bring in 2. You have about 28% against four opponents: too thin an edge to bet."},{"action":"complete 5","label":"Complete to 5","value":0.30756875,"error":0.028413335658263827,"loss":0.0016187500000000021,"loss_error":0.03556458001386351,"is_mistake":false,"verdict":"Complete to 5 or bring in 2: it is close. You have about 28%."}],"taken":"complete 5"},{"move":8,"street":4,"equity":0.353875,"equity_error":0.00461237014270682,"pot_odds":0.1,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":3.09136875,"loss_error":0.08612464354969777,"is_mistake":true,"verdict":"Raise to 10. You have about 35% against four opponents: get the money in."},{"action":"call 5","label":"Call 5","value":2.8488125,"error":0.06171080191438664,"loss":0.24255625000000008,"loss_error":0.050572524629445136,"is_mistake":true,"verdict":"Raise to 10. You have about 35% against four opponents: get the money in."},{"action":"raise 10","label":"Raise to 10","value":3.09136875,"error":0.08612464354969777,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Raise to 10. You have about 35% against four opponents: get the money in."}],"taken":"call 5"},{"move":13,"street":5,"equity":0.308625,"equity_error":0.004381661595026865,"pot_odds":0.11627906976744186,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":2.6794125,"loss_error":0.10713454736723971,"is_mistake":true,"verdict":"Raise to 20. You have about 31% against four opponents: get the money in."},{"action":"call 10","label":"Call 10","value":2.4764875,"error":0.08089393100175479,"loss":0.20292499999999997,"loss_error":0.0386912344724228,"is_mistake":true,"verdict":"Raise to 20. You have about 31% against four opponents: get the money in."},{"action":"raise 20","label":"Raise to 20","value":2.6794125,"error":0.10713454736723971,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Raise to 20. You have about 31% against four opponents: get the money in."}],"taken":"call 10"},{"move":15,"street":6,"equity":0.56425,"equity_error":0.005033636856190555,"pot_odds":null,"options":[{"action":"check","label":"Check","value":9.297093749999998,"error":0.10477525410322723,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Check. You have about 56% against four opponents: too thin an edge to bet."},{"action":"bet 10","label":"Bet 10","value":9.1036125,"error":0.09363484255117495,"loss":0.19348125000000005,"loss_error":0.03787690393316882,"is_mistake":true,"verdict":"Check. You have about 56% against four opponents: too thin an edge to bet."}],"taken":"bet 10"},{"move":19,"street":7,"equity":0.5151458333333334,"equity_error":0.010713740258381949,"pot_odds":null,"options":[{"action":"check","label":"Check","value":8.5808458333375,"error":0.19333468722960429,"loss":0.5600708333249997,"loss_error":0.041996078948956225,"is_mistake":true,"verdict":"Bet 10. You have about 52% against four opponents: get the money in."},{"action":"bet 10","label":"Bet 10","value":9.1409166666625,"error":0.2068307236377119,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Bet 10. You have about 52% against four opponents: get the money in."}],"taken":"bet 10"}],"caveat":"Values are estimates, in big bets, against the expert''s model of your opponents."}',NULL);
INSERT INTO "hand_texts" VALUES('a2f745de61b678a223eba63e','variant = "F7S"
ante_trimming_status = true
antes = [
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    100,
    100,
]
actions = [
    "d dh p1 5dTs7c",
    "d dh p2 ????6s",
    "p2 cbr 5",
    "p1 cc",
    "d dh p1 4c",
    "d dh p2 Qh",
    "p2 cbr 5",
    "p1 cc",
    "d dh p1 2c",
    "d dh p2 Js",
    "p2 cbr 10",
    "p1 cc",
    "d dh p1 8c",
    "d dh p2 Tc",
    "p2 cbr 10",
    "p1 cc",
    "d dh p1 8s",
    "d dh p2 ??",
    "p2 cbr 10",
    "p1 cc",
    "p1 sm 5dTs7c4c2c8c8s",
    "p2 sm 4d8h6sQhJsTc6c",
]
players = [
    "Ann",
    "Deuce",
]
hand = 1
_rules = "casino"
_seen_by = 1
finishing_stacks = [
    141,
    59,
]
year = 2026
month = 12
day = 1
time_zone = "UTC"
time = 20:00:32
','{"chances":[{"seat":0,"shares":[0.5075209478457401,0.4928673637763258,0.46726972214777096,0.5134615384615384,1.0]},{"seat":1,"shares":[0.4924790521542599,0.5071326362236742,0.5327302778522292,0.48653846153846153,0.0]}],"decisions":[{"move":1,"street":3,"equity":0.386125,"equity_error":0.013459158901407371,"pot_odds":0.4166666666666667,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Fold. You need 42% to call and have about 39%."},{"action":"call 5","label":"Call 5","value":-0.40954999999999997,"error":0.06582297344645967,"loss":0.40954999999999997,"loss_error":0.06582297344645967,"is_mistake":true,"verdict":"Fold. You need 42% to call and have about 39%."},{"action":"raise 10","label":"Raise to 10","value":-0.55465,"error":0.03437184652202051,"loss":0.55465,"loss_error":0.03437184652202051,"is_mistake":true,"verdict":"Fold. You need 42% to call and have about 39%."}],"taken":"call 5"},{"move":3,"street":4,"equity":0.3325,"equity_error":0.010594810050208544,"pot_odds":0.22727272727272727,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Fold. You need 23% to call and have about 33%, too little to pay for the bets to come."},{"action":"call 5","label":"Call 5","value":-0.07325,"error":0.06479710770294202,"loss":0.07325,"loss_error":0.06479710770294202,"is_mistake":false,"verdict":"Call 5 or fold: it is close. You have about 33%."},{"action":"raise 10","label":"Raise to 10","value":-0.5619250000000001,"error":0.040064202121927586,"loss":0.5619250000000001,"loss_error":0.040064202121927586,"is_mistake":true,"verdict":"Fold. You need 23% to call and have about 33%, too little to pay for the bets to come."}],"taken":"call 5"},{"move":5,"street":5,"equity":0.2335,"equity_error":0.011074746046749786,"pot_odds":0.23809523809523808,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Fold. You need 24% to call and have about 23%."},{"action":"call 10","label":"Call 10","value":-0.39792500000000003,"error":0.07665446469928111,"loss":0.39792500000000003,"loss_error":0.07665446469928111,"is_mistake":true,"verdict":"Fold. You need 24% to call and have about 23%."},{"action":"raise 20","label":"Raise to 20","value":-1.338275,"error":0.06733509950241404,"loss":1.338275,"loss_error":0.06733509950241404,"is_mistake":true,"verdict":"Fold. You need 24% to call and have about 23%."}],"taken":"call 10"},{"move":7,"street":6,"equity":0.2985,"equity_error":0.01243583531573171,"pot_odds":0.16129032258064516,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":1.2738749999999999,"loss_error":0.11512323089484008,"is_mistake":true,"verdict":"Call 10. You need 16% to call and have about 30%."},{"action":"call 10","label":"Call 10","value":1.2738749999999999,"error":0.11512323089484008,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Call 10. You need 16% to call and have about 30%."},{"action":"raise 20","label":"Raise to 20","value":0.711875,"error":0.1340655994591205,"loss":0.562,"loss_error":0.055114099829354,"is_mistake":true,"verdict":"Call 10. You need 16% to call and have about 30%."}],"taken":"call 10"},{"move":9,"street":7,"equity":0.26,"equity_error":0.029957748023953117,"pot_odds":0.12195121951219512,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":1.1320000000000001,"loss_error":0.2456535337964155,"is_mistake":true,"verdict":"Call 10. You need 12% to call and have about 26%."},{"action":"call 10","label":"Call 10","value":1.1320000000000001,"error":0.2456535337964155,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Call 10. You need 12% to call and have about 26%."},{"action":"raise 20","label":"Raise to 20","value":-0.6961,"error":0.1583952503496659,"loss":1.8280999999999998,"loss_error":0.1176787009898846,"is_mistake":true,"verdict":"Call 10. You need 12% to call and have about 26%."}],"taken":"call 10"}],"caveat":"Values are estimates, in big bets, against the expert''s model of your opponents."}',NULL);
INSERT INTO "hand_texts" VALUES('e9a686c4744b8eb3d8aaab24','variant = "FR"
ante_trimming_status = true
antes = [
    1,
    1,
    1,
    1,
    1,
]
bring_in = 2
small_bet = 5
big_bet = 10
starting_stacks = [
    188,
    18,
    100,
    147,
    100,
]
actions = [
    "d dh p1 3h8d7d",
    "d dh p2 ????Jh",
    "d dh p3 ????4d",
    "d dh p4 ????Qs",
    "d dh p5 ????2h",
    "p4 pb",
    "p5 cc",
    "p1 cc",
    "p2 cc",
    "p3 cc",
    "d dh p1 Kd",
    "d dh p2 Tc",
    "d dh p3 Qd",
    "d dh p4 Th",
    "d dh p5 4s",
    "p5 cbr 5",
    "p1 cc",
    "p2 cc",
    "p3 cc",
    "p4 cc",
    "d dh p1 8s",
    "d dh p2 5d",
    "d dh p3 Kc",
    "d dh p4 6h",
    "d dh p5 2d",
    "p2 cbr 10",
    "p3 cc",
    "p4 cc",
    "p5 cc",
    "p1 cc",
    "d dh p1 Ac",
    "d dh p2 Ks",
    "d dh p3 7s",
    "d dh p4 2s",
    "d dh p5 3c",
    "p4 cbr 10",
    "p5 cc",
    "p1 cc",
    "p3 cc",
    "d dh p1 Qh",
    "d dh p2 ??",
    "d dh p3 ??",
    "d dh p4 ??",
    "d dh p5 ??",
    "p4 cbr 10",
    "p5 cc",
    "p1 cc",
    "p3 cc",
    "p1 sm 3h8d7dKd8sAcQh",
    "p2 sm 3dJdJhTc5dKs6c",
    "p3 sm 5sJs4dQdKc7s5h",
    "p4 sm 2c4cQsTh6h2s7c",
    "p5 sm 8cKh2h4s2d3cAh",
]
players = [
    "Ann",
    "Deuce",
    "Bob",
    "Cat",
    "Zoë",
]
hand = 3
_rules = "online"
_seen_by = 1
finishing_stacks = [
    150,
    0,
    62,
    109,
    232,
]
year = 2026
month = 12
day = 1
time_zone = "UTC"
time = 20:14:16
','{"chances":[{"seat":0,"shares":[0.3810785352643353,0.24988287984408966,0.15922719436324115,0.24510835168729905,0.0]},{"seat":1,"shares":[0.04281957690647199,0.01596113484746271,0.05996083501986359,0.00901844257107415,0.0]},{"seat":2,"shares":[0.18422033831783038,0.10760999925043101,0.014246495764935162,0.025853142958406117,0.0]},{"seat":3,"shares":[0.22123611601711216,0.1759988006896035,0.45372348399670187,0.1036673122199438,0.0]},{"seat":4,"shares":[0.17064543349425015,0.4505471853684132,0.3128419908552582,0.6163527505632769,1.0]}],"decisions":[{"move":2,"street":3,"equity":0.34075,"equity_error":0.00700922011829181,"pot_odds":0.18181818181818182,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.300925,"loss_error":0.0657691464518128,"is_mistake":true,"verdict":"Complete to 5. You have about 34% against four opponents: get the money in."},{"action":"call 2","label":"Call 2","value":0.2779375,"error":0.06160604060953222,"loss":0.02298750000000001,"loss_error":0.031023611807514184,"is_mistake":false,"verdict":"Call 2 or complete to 5: it is close. You have about 34%."},{"action":"complete 5","label":"Complete to 5","value":0.300925,"error":0.0657691464518128,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Complete to 5. You have about 34% against four opponents: get the money in."}],"taken":"call 2"},{"move":6,"street":4,"equity":0.203875,"equity_error":0.005466469762714019,"pot_odds":0.2,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Fold. You need 20% to call and have about 20%, too little to pay for the bets to come."},{"action":"call 5","label":"Call 5","value":-0.13287500000000002,"error":0.03998581779831444,"loss":0.13287500000000002,"loss_error":0.03998581779831444,"is_mistake":true,"verdict":"Fold. You need 20% to call and have about 20%, too little to pay for the bets to come."},{"action":"raise 10","label":"Raise to 10","value":-0.868125,"error":0.030814730649479965,"loss":0.868125,"loss_error":0.030814730649479965,"is_mistake":true,"verdict":"Fold. You need 20% to call and have about 20%, too little to pay for the bets to come."}],"taken":"call 5"},{"move":14,"street":5,"equity":0.12075,"equity_error":0.004086053515720681,"pot_odds":0.1111111111111111,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.006000000000000003,"loss_error":0.06605553219324883,"is_mistake":false,"verdict":"Fold or call 10: it is close. You have about 12%."},{"action":"call 10","label":"Call 10","value":0.006000000000000003,"error":0.06605553219324883,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Call 10. You need 11% to call and have about 12%, with more to win on later streets."},{"action":"raise 20","label":"Raise to 20","value":-0.309,"error":0.07642120124677444,"loss":0.31500000000000006,"loss_error":0.041100689369725496,"is_mistake":true,"verdict":"Call 10. You need 11% to call and have about 12%, with more to win on later streets."}],"taken":"call 10"},{"move":17,"street":6,"equity":0.167875,"equity_error":0.007917214893298441,"pot_odds":0.08333333333333333,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":1.15225,"loss_error":0.12120641828440164,"is_mistake":true,"verdict":"Call 10. You need 8% to call and have about 17%."},{"action":"call 10","label":"Call 10","value":1.15225,"error":0.12120641828440164,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Call 10. You need 8% to call and have about 17%."},{"action":"raise 20","label":"Raise to 20","value":0.851625,"error":0.15031436156158423,"loss":0.30062500000000003,"loss_error":0.05025127485945008,"is_mistake":true,"verdict":"Call 10. You need 8% to call and have about 17%."}],"taken":"call 10"},{"move":21,"street":7,"equity":0.0,"equity_error":0.0,"pot_odds":0.0625,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Fold. You need 6% to call and have next to no chance."},{"action":"call 10","label":"Call 10","value":-1.0,"error":0.0,"loss":1.0,"loss_error":0.0,"is_mistake":true,"verdict":"Fold. You need 6% to call and have next to no chance."},{"action":"raise 20","label":"Raise to 20","value":-1.9405000000000001,"error":0.011621101496846156,"loss":1.9405000000000001,"loss_error":0.011621101496846156,"is_mistake":true,"verdict":"Fold. You need 6% to call and have next to no chance."}],"taken":"call 10"}],"caveat":"Values are estimates, in big bets, against the expert''s model of your opponents."}',NULL);
INSERT INTO "hand_texts" VALUES('99aba8147a2f2032da24127a','variant = "F7S"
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
    200,
    200,
    200,
]
actions = [
    "d dh p1 7s7h7d",
    "d dh p2 AcKdKs",
    "d dh p3 ????2c",
    "p3 pb",
    "p1 cc",
    "p2 cbr 5",
    "p3 f",
    "p1 cc",
    "d dh p1 Jc",
    "d dh p2 4h",
    "p2 cbr 5",
    "p1 cc",
    "d dh p1 3d",
    "d dh p2 Ah",
    "p2 cbr 10",
    "p1 cbr 20",
    "p2 cc",
    "d dh p1 9s",
    "d dh p2 8c",
    "p2 cc",
    "p1 cbr 10",
    "p2 cc",
    "d dh p1 Qh",
    "d dh p2 5s",
    "p2 cc",
    "p1 cbr 10",
    "p2 cc",
    "p1 sm 7s7h7dJc3d9sQh",
    "p2 sm AcKdKs4hAh8c5s",
]
players = [
    "Seat 1",
    "Seat 2",
    "Seat 3",
]
_rules = "casino"
finishing_stacks = [
    254,
    149,
    197,
]
',NULL,NULL);
INSERT INTO "hand_texts" VALUES('e31ee225249e0e867fde5817','PokerStars Hand #900000000001:  7 Card Stud Hi/Lo Limit ($2/$4 USD) - 2026/03/14 20:15:00 ET
Table ''Maple'' 8-max
Seat 1: Ann ($50 in chips)
Seat 2: Bob ($50 in chips)
Ann: posts the ante $0.25
Bob: posts the ante $0.25
*** 3rd STREET ***
Dealt to Ann [As 2s Kd]
Dealt to Bob [3c]
Bob: brings in for $0.75
Ann: raises $1.25 to $2
Bob: folds
Uncalled bet ($1.25) returned to Ann
Ann collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0
Seat 1: Ann collected ($2)
Seat 2: Bob folded on the 3rd Street','{"chances":[{"seat":0,"shares":[0.5024478875973695]},{"seat":1,"shares":[0.49755211240263053]}],"decisions":[{"move":1,"street":3,"equity":0.50825,"equity_error":0.007659144860883627,"pot_odds":0.375,"options":[{"action":"fold","label":"Fold","value":0.0,"error":0.0,"loss":0.05646875,"loss_error":0.04421556378391173,"is_mistake":false,"verdict":"Fold or complete to 2.00: it is close. You have about 51%."},{"action":"call 75","label":"Call 0.75","value":0.0115625,"error":0.02900049837933824,"loss":0.044906249999999995,"loss_error":0.026889878391242926,"is_mistake":false,"verdict":"Call 0.75 or complete to 2.00: it is close. You have about 51%."},{"action":"complete 200","label":"Complete to 2.00","value":0.05646875,"error":0.04421556378391173,"loss":0.0,"loss_error":0.0,"is_mistake":false,"verdict":"Complete to 2.00. You have about 51% against one opponent: a thin edge, but worth a bet."}],"taken":"complete 200"}],"caveat":"Values are estimates, in big bets, against the expert''s model of your opponents."}',NULL);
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
INSERT INTO "hands" VALUES('cd5dbf6cbc21c39b4a039d87','2d20e1e1239d965ec9935831',1,'razz','chips',1796241624.0,600,0.6,1,0,0,0,1,1,1,'4h Jd 3s',1);
INSERT INTO "hands" VALUES('1e4e34e3355869ee53f726d9','2d20e1e1239d965ec9935831',0,'stud','chips',1796156076.0,-100,-0.1,0,0,0,0,0,0,0,'Ks Ac 3c',1);
INSERT INTO "hands" VALUES('6ab2197d9a64dca5b6061b75','2d20e1e1239d965ec9935831',0,'stud8','chips',1796155300.0,4700,4.7,1,1,0,0,1,1,1,'4c 7d 3h',1);
INSERT INTO "hands" VALUES('a2f745de61b678a223eba63e','2d20e1e1239d965ec9935831',0,'stud','chips',1796155232.0,4100,4.1,1,0,0,0,1,1,1,'5d Ts 7c',1);
INSERT INTO "hands" VALUES('e9a686c4744b8eb3d8aaab24','2d20e1e1239d965ec9935831',0,'razz','chips',1796156056.0,-3800,-3.8,1,0,0,0,1,1,0,'3h 8d 7d',1);
INSERT INTO "hands" VALUES('99aba8147a2f2032da24127a','2d20e1e1239d965ec9935831',NULL,'stud','chips',1.79870772254662251472e+09,0,0.0,0,0,0,0,0,0,0,'',1);
INSERT INTO "hands" VALUES('e31ee225249e0e867fde5817','2d20e1e1239d965ec9935831',0,'stud8','USD',1773519300.0,100,0.25,1,1,1,1,0,0,0,'As 2s Kd',1);
CREATE TABLE members (
	visitor TEXT NOT NULL, 
	table_id TEXT NOT NULL, filed INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (visitor, table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "members" VALUES('2d20e1e1239d965ec9935831','friday',102);
INSERT INTO "members" VALUES('79e510ebe0b60fa3c088af65','friday',0);
INSERT INTO "members" VALUES('261b239d4d3da106af71f38a','friday',0);
INSERT INTO "members" VALUES('df244b2cd324d67d2dd94078','friday',0);
INSERT INTO "members" VALUES('d156e57a0793fff26763ac8b','friday',0);
INSERT INTO "members" VALUES('df244b2cd324d67d2dd94078','ended',0);
INSERT INTO "members" VALUES('2d20e1e1239d965ec9935831','ended',16);
CREATE TABLE mistakes (
	hand TEXT NOT NULL, 
	move INTEGER NOT NULL, 
	loss DOUBLE NOT NULL, 
	taken TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	PRIMARY KEY (hand, move), 
	FOREIGN KEY(hand) REFERENCES hands (id)
);
INSERT INTO "mistakes" VALUES('e9a686c4744b8eb3d8aaab24',6,1.32875000000000020872e-01,'Call 5','Fold. You need 20% to call and have about 20%, too little to pay for the bets to come.');
INSERT INTO "mistakes" VALUES('e9a686c4744b8eb3d8aaab24',21,1.0,'Call 10','Fold. You need 6% to call and have next to no chance.');
INSERT INTO "mistakes" VALUES('6ab2197d9a64dca5b6061b75',8,2.42556250000000084288e-01,'Call 5','Raise to 10. You have about 35% against four opponents: get the money in.');
INSERT INTO "mistakes" VALUES('6ab2197d9a64dca5b6061b75',13,2.02924999999999966516e-01,'Call 10','Raise to 20. You have about 31% against four opponents: get the money in.');
INSERT INTO "mistakes" VALUES('6ab2197d9a64dca5b6061b75',15,1.93481250000000049027e-01,'Bet 10','Check. You have about 56% against four opponents: too thin an edge to bet.');
INSERT INTO "mistakes" VALUES('a2f745de61b678a223eba63e',1,4.09549999999999969624e-01,'Call 5','Fold. You need 42% to call and have about 39%.');
INSERT INTO "mistakes" VALUES('a2f745de61b678a223eba63e',5,3.97925000000000028688e-01,'Call 10','Fold. You need 24% to call and have about 23%.');
CREATE TABLE owners (
	visitor TEXT NOT NULL, 
	PRIMARY KEY (visitor)
);
INSERT INTO "owners" VALUES('2d20e1e1239d965ec9935831');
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
INSERT INTO "tables" VALUES('friday','2d20e1e1239d965ec9935831',1796155202.0,1796156094.0,'{"settings":{"games":["stud8","razz"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":100,"seats":6,"clock":600,"seen_cards":true},"status":"playing","hands":5,"names":["Ann","Bob","Cat"],"results":{"2d20e1e1239d965ec9935831":49,"261b239d4d3da106af71f38a":8,"df244b2cd324d67d2dd94078":-80,"d156e57a0793fff26763ac8b":120}}','71273962{"settings":{"games":["stud8","razz"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":100,"seats":6,"clock":600,"seen_cards":true},"host":"2d20e1e1239d965ec9935831","absent_host":null,"status":"playing","locked":false,"players":{"2d20e1e1239d965ec9935831":{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":0,"bot":null,"stack":149,"bought":100,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false},"bot-5":{"id":"bot-5","name":"Deuce","seat":null,"bot":"novice","stack":103,"bought":200,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false},"261b239d4d3da106af71f38a":{"id":"261b239d4d3da106af71f38a","name":"Cat","seat":3,"bot":null,"stack":108,"bought":100,"sitting_out":false,"leaving":false,"heir":null,"time_bank":2.0,"timeouts":0,"remote_bot":true},"df244b2cd324d67d2dd94078":{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":2,"bot":null,"stack":100,"bought":180,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false},"d156e57a0793fff26763ac8b":{"id":"d156e57a0793fff26763ac8b","name":"Zoë","seat":null,"bot":null,"stack":232,"bought":112,"sitting_out":true,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false}},"barred":[],"claims":{},"chat":[{"player":"79e510ebe0b60fa3c088af65","name":"Bob","text":"Good luck ♠"}],"dealt_in":[{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":0,"stack":149},{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":2,"stack":100},{"id":"261b239d4d3da106af71f38a","name":"Cat","seat":3,"stack":108}],"running":true,"street":3,"hurried":false,"hands_dealt":5,"rotation_start":4,"since":1796156094.0,"grace_ends":1796155340.0,"sequence":112}');
INSERT INTO "tables" VALUES('ended','df244b2cd324d67d2dd94078',1796241602.0,1796241626.0,'{"settings":{"games":["razz"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":6,"seats":6,"clock":30,"seen_cards":true},"status":"ended","hands":1,"names":["Bob","Ann"],"results":{"df244b2cd324d67d2dd94078":-6,"2d20e1e1239d965ec9935831":6}}','71273962{"settings":{"games":["razz"],"rules":"casino","stakes":{"ante":1,"bring_in":2,"small_bet":5,"big_bet":10},"chips":6,"seats":6,"clock":30,"seen_cards":true},"host":"df244b2cd324d67d2dd94078","absent_host":null,"status":"ended","locked":false,"players":{"df244b2cd324d67d2dd94078":{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":0,"bot":null,"stack":0,"bought":6,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false},"2d20e1e1239d965ec9935831":{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":1,"bot":null,"stack":12,"bought":6,"sitting_out":false,"leaving":false,"heir":null,"time_bank":30.0,"timeouts":0,"remote_bot":false}},"barred":[],"claims":{},"chat":[],"dealt_in":[{"id":"df244b2cd324d67d2dd94078","name":"Bob","seat":0,"stack":6},{"id":"2d20e1e1239d965ec9935831","name":"Ann","seat":1,"stack":6}],"running":false,"street":7,"hurried":false,"hands_dealt":1,"rotation_start":0,"since":1796241626.0,"grace_ends":0.0,"sequence":18}');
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
