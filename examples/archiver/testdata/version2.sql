-- A database of version 2. Never change this file.
-- The checksums of 1, 2, 3 and 5 are those of the words one, two, three and five. The account is
-- robin@example.com with 'a long enough password', and the secrets that sign tokens are placeholders.
PRAGMA application_id = 1684107875;
PRAGMA user_version = 2;
BEGIN;
CREATE VIRTUAL TABLE document_text USING fts5 (labels, text, tokenize = 'unicode61 remove_diacritics 2');
INSERT INTO document_text (rowid, labels, text) VALUES (1, 'Example Energy/2024/2024-03-01 Invoice A-17
a
1234.50
2024-03-01
Example Energy
Invoice A-17
invoice', 'energy.example.com
Invoice no. A-17
Date: 01.03.2024
Total: 1,234.50

Terms for the heating of Robin''s house');
INSERT INTO document_text (rowid, labels, text) VALUES (2, 'Sam/2024/2024-05-06 Invoice 9
b
2024-05-06
Invoice 9
Sam
invoice', 'Sam''s Bakery
Invoice no. 9
2024-05-06');
INSERT INTO document_text (rowid, labels, text) VALUES (3, replace('other/|契|約|書|
c
|契|約|書', '|', char(31)), replace('Letter to Alex
about the walrus

Invoice no. 1 is on page two
|東|京|都|の|契|約|書', '|', char(31)));
INSERT INTO document_text (rowid, labels, text) VALUES (4, 'other/Note for Robin
d
Note for Robin', 'Note for Robin
about the otter

and its holt');
INSERT INTO document_text (rowid, labels, text) VALUES (5, 'e
e', 'five');
CREATE TABLE `_migrations` (file VARCHAR(255) PRIMARY KEY NOT NULL, applied INTEGER NOT NULL);
INSERT INTO _migrations VALUES ('1640988000_aux_init.go', 1798581613657150);
INSERT INTO _migrations VALUES ('1640988000_init.go', 1798581613696698);
INSERT INTO _migrations VALUES ('1717233556_v0.23_migrate.go', 1798581613696873);
INSERT INTO _migrations VALUES ('1717233557_v0.23_migrate2.go', 1798581613697209);
INSERT INTO _migrations VALUES ('1717233558_v0.23_migrate3.go', 1798581613710755);
INSERT INTO _migrations VALUES ('1717233559_v0.23_migrate4.go', 1798581613713657);
INSERT INTO _migrations VALUES ('1763020353_update_default_auth_alert_templates.go', 1798581613714401);
CREATE TABLE `_params` (
    `id`      TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL,
    `value`   JSON DEFAULT NULL,
    `created` TEXT DEFAULT (strftime('%Y-%m-%d %H:%M:%fZ')) NOT NULL,
    `updated` TEXT DEFAULT (strftime('%Y-%m-%d %H:%M:%fZ')) NOT NULL
    );
INSERT INTO _params VALUES ('settings', CAST('{"smtp":{"enabled":false,"port":587,"host":"smtp.example.com","username":"","authMethod":"","tls":false,"localName":""},"backups":{"cron":"","cronMaxKeep":3,"s3":{"enabled":false,"bucket":"","region":"","endpoint":"","accessKey":"","forcePathStyle":false}},"s3":{"enabled":false,"bucket":"","region":"","endpoint":"","accessKey":"","forcePathStyle":false},"meta":{"appName":"Acme","appURL":"http://localhost:8090","senderName":"Support","senderAddress":"support@example.com","hideControls":false},"rateLimits":{"rules":[{"label":"*:auth","audience":"","duration":3,"maxRequests":2},{"label":"*:create","audience":"","duration":5,"maxRequests":20},{"label":"/api/batch","audience":"","duration":1,"maxRequests":3},{"label":"/api/","audience":"","duration":10,"maxRequests":300}],"enabled":false},"trustedProxy":{"headers":[],"useLeftmostIP":false},"batch":{"enabled":false,"maxRequests":50,"timeout":3,"maxBodySize":0},"logs":{"maxDays":0,"minLevel":0,"logIP":true,"logAuthId":false}}' AS BLOB), '2026-12-29 22:00:13.732Z', '2026-12-29 22:00:13.732Z');
CREATE TABLE `_collections` (
    `id`         TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL,
    `system`     BOOLEAN DEFAULT FALSE NOT NULL,
    `type`       TEXT DEFAULT "base" NOT NULL,
    `name`       TEXT UNIQUE NOT NULL,
    `fields`     JSON DEFAULT "[]" NOT NULL,
    `indexes`    JSON DEFAULT "[]" NOT NULL,
    `listRule`   TEXT DEFAULT NULL,
    `viewRule`   TEXT DEFAULT NULL,
    `createRule` TEXT DEFAULT NULL,
    `updateRule` TEXT DEFAULT NULL,
    `deleteRule` TEXT DEFAULT NULL,
    `options`    JSON DEFAULT "{}" NOT NULL,
    `created`    TEXT DEFAULT (strftime('%Y-%m-%d %H:%M:%fZ')) NOT NULL,
    `updated`    TEXT DEFAULT (strftime('%Y-%m-%d %H:%M:%fZ')) NOT NULL
    );
INSERT INTO _collections VALUES ('pbc_2279338944', 1, 'base', '_mfas', '[{"autogeneratePattern":"[a-z0-9]{15}","hidden":false,"id":"text3208210256","max":15,"min":15,"name":"id","pattern":"^[a-z0-9]+$","presentable":false,"primaryKey":true,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text455797646","max":0,"min":0,"name":"collectionRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text127846527","max":0,"min":0,"name":"recordRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text1582905952","max":0,"min":0,"name":"method","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"hidden":false,"id":"autodate2990389176","name":"created","onCreate":true,"onUpdate":false,"presentable":false,"system":true,"type":"autodate"},{"hidden":false,"id":"autodate3332085495","name":"updated","onCreate":true,"onUpdate":true,"presentable":false,"system":true,"type":"autodate"}]', '["CREATE INDEX `idx_mfas_collectionRef_recordRef` ON `_mfas` (collectionRef,recordRef)"]', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', NULL, NULL, NULL, '{}', '2026-12-29 22:00:13.662Z', '2026-12-29 22:00:13.662Z');
INSERT INTO _collections VALUES ('pbc_1638494021', 1, 'base', '_otps', '[{"autogeneratePattern":"[a-z0-9]{15}","hidden":false,"id":"text3208210256","max":15,"min":15,"name":"id","pattern":"^[a-z0-9]+$","presentable":false,"primaryKey":true,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text455797646","max":0,"min":0,"name":"collectionRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text127846527","max":0,"min":0,"name":"recordRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"cost":8,"hidden":true,"id":"password901924565","max":0,"min":0,"name":"password","pattern":"","presentable":false,"required":true,"system":true,"type":"password"},{"autogeneratePattern":"","hidden":true,"id":"text3866985172","max":0,"min":0,"name":"sentTo","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":true,"type":"text"},{"hidden":false,"id":"autodate2990389176","name":"created","onCreate":true,"onUpdate":false,"presentable":false,"system":true,"type":"autodate"},{"hidden":false,"id":"autodate3332085495","name":"updated","onCreate":true,"onUpdate":true,"presentable":false,"system":true,"type":"autodate"}]', '["CREATE INDEX `idx_otps_collectionRef_recordRef` ON `_otps` (collectionRef, recordRef)"]', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', NULL, NULL, NULL, '{}', '2026-12-29 22:00:13.670Z', '2026-12-29 22:00:13.670Z');
INSERT INTO _collections VALUES ('pbc_2281828961', 1, 'base', '_externalAuths', '[{"autogeneratePattern":"[a-z0-9]{15}","hidden":false,"id":"text3208210256","max":15,"min":15,"name":"id","pattern":"^[a-z0-9]+$","presentable":false,"primaryKey":true,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text455797646","max":0,"min":0,"name":"collectionRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text127846527","max":0,"min":0,"name":"recordRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text2462348188","max":0,"min":0,"name":"provider","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text1044722854","max":0,"min":0,"name":"providerId","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"hidden":false,"id":"autodate2990389176","name":"created","onCreate":true,"onUpdate":false,"presentable":false,"system":true,"type":"autodate"},{"hidden":false,"id":"autodate3332085495","name":"updated","onCreate":true,"onUpdate":true,"presentable":false,"system":true,"type":"autodate"}]', '["CREATE UNIQUE INDEX `idx_externalAuths_record_provider` ON `_externalAuths` (collectionRef, recordRef, provider)","CREATE UNIQUE INDEX `idx_externalAuths_collection_provider` ON `_externalAuths` (collectionRef, provider, providerId)"]', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', NULL, NULL, '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', '{}', '2026-12-29 22:00:13.671Z', '2026-12-29 22:00:13.671Z');
INSERT INTO _collections VALUES ('pbc_4275539003', 1, 'base', '_authOrigins', '[{"autogeneratePattern":"[a-z0-9]{15}","hidden":false,"id":"text3208210256","max":15,"min":15,"name":"id","pattern":"^[a-z0-9]+$","presentable":false,"primaryKey":true,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text455797646","max":0,"min":0,"name":"collectionRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text127846527","max":0,"min":0,"name":"recordRef","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text4228609354","max":0,"min":0,"name":"fingerprint","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"hidden":false,"id":"autodate2990389176","name":"created","onCreate":true,"onUpdate":false,"presentable":false,"system":true,"type":"autodate"},{"hidden":false,"id":"autodate3332085495","name":"updated","onCreate":true,"onUpdate":true,"presentable":false,"system":true,"type":"autodate"}]', '["CREATE UNIQUE INDEX `idx_authOrigins_unique_pairs` ON `_authOrigins` (collectionRef, recordRef, fingerprint)"]', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', NULL, NULL, '@request.auth.id != '''' && recordRef = @request.auth.id && collectionRef = @request.auth.collectionId', '{}', '2026-12-29 22:00:13.678Z', '2026-12-29 22:00:13.678Z');
INSERT INTO _collections VALUES ('pbc_3142635823', 1, 'auth', '_superusers', '[{"autogeneratePattern":"[a-z0-9]{15}","hidden":false,"id":"text3208210256","max":15,"min":15,"name":"id","pattern":"^[a-z0-9]+$","presentable":false,"primaryKey":true,"required":true,"system":true,"type":"text"},{"cost":0,"hidden":true,"id":"password901924565","max":0,"min":8,"name":"password","pattern":"","presentable":false,"required":true,"system":true,"type":"password"},{"autogeneratePattern":"[a-zA-Z0-9]{50}","hidden":true,"id":"text2504183744","max":60,"min":30,"name":"tokenKey","pattern":"","presentable":false,"primaryKey":false,"required":true,"system":true,"type":"text"},{"exceptDomains":null,"hidden":false,"id":"email3885137012","name":"email","onlyDomains":null,"presentable":false,"required":true,"system":true,"type":"email"},{"hidden":false,"id":"bool1547992806","name":"emailVisibility","presentable":false,"required":false,"system":true,"type":"bool"},{"hidden":false,"id":"bool256245529","name":"verified","presentable":false,"required":false,"system":true,"type":"bool"},{"hidden":false,"id":"autodate2990389176","name":"created","onCreate":true,"onUpdate":false,"presentable":false,"system":true,"type":"autodate"},{"hidden":false,"id":"autodate3332085495","name":"updated","onCreate":true,"onUpdate":true,"presentable":false,"system":true,"type":"autodate"}]', '["CREATE UNIQUE INDEX `idx_tokenKey_pbc_3142635823` ON `_superusers` (`tokenKey`)","CREATE UNIQUE INDEX `idx_email_pbc_3142635823` ON `_superusers` (`email`) WHERE `email` != ''''"]', NULL, NULL, NULL, NULL, NULL, '{"authRule":"","manageRule":null,"authAlert":{"enabled":true,"emailTemplate":{"subject":"Login from a new location","body":"\u003cp\u003eHello,\u003c/p\u003e\n\u003cp\u003eWe noticed a login to your {APP_NAME} account from a new location:\u003c/p\u003e\n\u003cp\u003e\u003cem\u003e{ALERT_INFO}\u003c/em\u003e\u003c/p\u003e\n\u003cp\u003e\u003cstrong\u003eIf this wasn''t you, you should immediately change your {APP_NAME} account password to revoke access from all other locations.\u003c/strong\u003e\u003c/p\u003e\n\u003cp\u003eIf this was you, you may disregard this email.\u003c/p\u003e\n\u003cp\u003e\n  Thanks,\u003cbr/\u003e\n  {APP_NAME} team\n\u003c/p\u003e"}},"oauth2":{"providers":null,"mappedFields":{"id":"","name":"","username":"","avatarURL":""},"enabled":false},"passwordAuth":{"enabled":true,"identityFields":["email"]},"mfa":{"enabled":false,"duration":1800,"rule":""},"otp":{"enabled":false,"duration":180,"length":8,"emailTemplate":{"subject":"OTP for {APP_NAME}","body":"\u003cp\u003eHello,\u003c/p\u003e\n\u003cp\u003eYour one-time password is: \u003cstrong\u003e{OTP}\u003c/strong\u003e\u003c/p\u003e\n\u003cp\u003e\u003ci\u003eIf you didn''t ask for the one-time password, you can ignore this email.\u003c/i\u003e\u003c/p\u003e\n\u003cp\u003e\n  Thanks,\u003cbr/\u003e\n  {APP_NAME} team\n\u003c/p\u003e"}},"authToken":{"secret":"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx","duration":86400},"passwordResetToken":{"secret":"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx","duration":1800},"emailChangeToken":{"secret":"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx","duration":1800},"verificationToken":{"secret":"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx","duration":259200},"fileToken":{"secret":"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx","duration":180},"verificationTemplate":{"subject":"Verify your {APP_NAME} email","body":"\u003cp\u003eHello,\u003c/p\u003e\n\u003cp\u003eThank you for joining us at {APP_NAME}.\u003c/p\u003e\n\u003cp\u003eClick on the button below to verify your email address.\u003c/p\u003e\n\u003cp\u003e\n  \u003ca class=\"btn\" href=\"{APP_URL}/_/#/auth/confirm-verification/{TOKEN}\" target=\"_blank\" rel=\"noopener\"\u003eVerify\u003c/a\u003e\n\u003c/p\u003e\n\u003cp\u003e\n  Thanks,\u003cbr/\u003e\n  {APP_NAME} team\n\u003c/p\u003e"},"resetPasswordTemplate":{"subject":"Reset your {APP_NAME} password","body":"\u003cp\u003eHello,\u003c/p\u003e\n\u003cp\u003eClick on the button below to reset your password.\u003c/p\u003e\n\u003cp\u003e\n  \u003ca class=\"btn\" href=\"{APP_URL}/_/#/auth/confirm-password-reset/{TOKEN}\" target=\"_blank\" rel=\"noopener\"\u003eReset password\u003c/a\u003e\n\u003c/p\u003e\n\u003cp\u003e\u003ci\u003eIf you didn''t ask to reset your password, you can ignore this email.\u003c/i\u003e\u003c/p\u003e\n\u003cp\u003e\n  Thanks,\u003cbr/\u003e\n  {APP_NAME} team\n\u003c/p\u003e"},"confirmEmailChangeTemplate":{"subject":"Confirm your {APP_NAME} new email address","body":"\u003cp\u003eHello,\u003c/p\u003e\n\u003cp\u003eClick on the button below to confirm your new email address.\u003c/p\u003e\n\u003cp\u003e\n  \u003ca class=\"btn\" href=\"{APP_URL}/_/#/auth/confirm-email-change/{TOKEN}\" target=\"_blank\" rel=\"noopener\"\u003eConfirm new email\u003c/a\u003e\n\u003c/p\u003e\n\u003cp\u003e\u003ci\u003eIf you didn''t ask to change your email address, you can ignore this email.\u003c/i\u003e\u003c/p\u003e\n\u003cp\u003e\n  Thanks,\u003cbr/\u003e\n  {APP_NAME} team\n\u003c/p\u003e"}}', '2026-12-29 22:00:13.680Z', '2026-12-29 22:00:13.680Z');
INSERT INTO _collections VALUES ('pbc_3332084752', 0, 'base', 'documents', '[{"autogeneratePattern":"","hidden":false,"id":"text3208210256","max":0,"min":0,"name":"id","pattern":"^[0-9]+$","presentable":false,"primaryKey":true,"required":true,"system":true,"type":"text"},{"hidden":false,"id":"number2526027604","max":null,"min":null,"name":"number","onlyInt":true,"presentable":false,"required":false,"system":false,"type":"number"},{"hidden":false,"id":"select2063623452","maxSelect":0,"name":"status","presentable":false,"required":false,"system":false,"type":"select","values":["pending","processed","validated"]},{"autogeneratePattern":"","hidden":false,"id":"text2324736937","max":0,"min":0,"name":"key","pattern":"","presentable":true,"primaryKey":false,"required":false,"system":false,"type":"text"},{"hidden":false,"id":"json2128995208","maxSize":0,"name":"fields","presentable":false,"required":false,"system":false,"type":"json"},{"autogeneratePattern":"","hidden":false,"id":"text1001949196","max":0,"min":0,"name":"reason","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text1414927664","max":0,"min":0,"name":"original_name","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"hidden":false,"id":"number4156564586","max":null,"min":null,"name":"size","onlyInt":true,"presentable":false,"required":false,"system":false,"type":"number"},{"autogeneratePattern":"","hidden":false,"id":"text3824683284","max":0,"min":0,"name":"first_page","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text1556616439","max":0,"min":0,"name":"sha256","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text1602912115","max":0,"min":0,"name":"source","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"hidden":false,"id":"bool4037049305","name":"missing","presentable":false,"required":false,"system":false,"type":"bool"},{"autogeneratePattern":"","hidden":false,"id":"text1406313334","max":0,"min":0,"name":"extractor","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text3485334036","max":0,"min":0,"name":"note","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"hidden":false,"id":"autodate2990389176","name":"created","onCreate":true,"onUpdate":false,"presentable":false,"system":false,"type":"autodate"}]', '["CREATE UNIQUE INDEX `documents_number` ON `documents` (number)","CREATE UNIQUE INDEX `documents_sha256` ON `documents` (sha256)","CREATE UNIQUE INDEX `documents_key` ON `documents` (key)","CREATE INDEX `documents_status` ON `documents` (status, number)","CREATE INDEX `documents_source` ON `documents` (number) WHERE source \u003c\u003e ''''","CREATE INDEX `documents_unmeasured` ON `documents` (number) WHERE size = 0"]', NULL, NULL, NULL, NULL, NULL, '{}', '2026-12-29 22:00:13.750Z', '2026-12-29 22:00:13.750Z');
INSERT INTO _collections VALUES ('pbc_2208893886', 0, 'base', 'document_events', '[{"autogeneratePattern":"","hidden":false,"id":"text3208210256","max":0,"min":0,"name":"id","pattern":"^[0-9]+$","presentable":false,"primaryKey":true,"required":true,"system":true,"type":"text"},{"hidden":false,"id":"number2526027604","max":null,"min":null,"name":"number","onlyInt":true,"presentable":false,"required":false,"system":false,"type":"number"},{"cascadeDelete":false,"collectionId":"pbc_3332084752","hidden":false,"id":"relation3630795382","maxSelect":1,"minSelect":0,"name":"document","presentable":false,"required":false,"system":false,"type":"relation"},{"autogeneratePattern":"","hidden":false,"id":"text1002749145","max":0,"min":0,"name":"kind","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"autogeneratePattern":"","hidden":false,"id":"text772177811","max":0,"min":0,"name":"detail","pattern":"","presentable":false,"primaryKey":false,"required":false,"system":false,"type":"text"},{"hidden":false,"id":"json1110206997","maxSize":0,"name":"payload","presentable":false,"required":false,"system":false,"type":"json"},{"hidden":false,"id":"autodate2990389176","name":"created","onCreate":true,"onUpdate":false,"presentable":false,"system":false,"type":"autodate"}]', '["CREATE UNIQUE INDEX `document_events_number` ON `document_events` (number)","CREATE INDEX `document_events_document` ON `document_events` (document, number)"]', NULL, NULL, NULL, NULL, NULL, '{}', '2026-12-29 22:00:13.760Z', '2026-12-29 22:00:13.760Z');
CREATE TABLE `_mfas` (`collectionRef` TEXT DEFAULT '' NOT NULL, `created` TEXT DEFAULT '' NOT NULL, `id` TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL, `method` TEXT DEFAULT '' NOT NULL, `recordRef` TEXT DEFAULT '' NOT NULL, `updated` TEXT DEFAULT '' NOT NULL);
CREATE TABLE `_otps` (`collectionRef` TEXT DEFAULT '' NOT NULL, `created` TEXT DEFAULT '' NOT NULL, `id` TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL, `password` TEXT DEFAULT '' NOT NULL, `recordRef` TEXT DEFAULT '' NOT NULL, `sentTo` TEXT DEFAULT '' NOT NULL, `updated` TEXT DEFAULT '' NOT NULL);
CREATE TABLE `_externalAuths` (`collectionRef` TEXT DEFAULT '' NOT NULL, `created` TEXT DEFAULT '' NOT NULL, `id` TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL, `provider` TEXT DEFAULT '' NOT NULL, `providerId` TEXT DEFAULT '' NOT NULL, `recordRef` TEXT DEFAULT '' NOT NULL, `updated` TEXT DEFAULT '' NOT NULL);
CREATE TABLE `_authOrigins` (`collectionRef` TEXT DEFAULT '' NOT NULL, `created` TEXT DEFAULT '' NOT NULL, `fingerprint` TEXT DEFAULT '' NOT NULL, `id` TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL, `recordRef` TEXT DEFAULT '' NOT NULL, `updated` TEXT DEFAULT '' NOT NULL);
CREATE TABLE `_superusers` (`created` TEXT DEFAULT '' NOT NULL, `email` TEXT DEFAULT '' NOT NULL, `emailVisibility` BOOLEAN DEFAULT FALSE NOT NULL, `id` TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL, `password` TEXT DEFAULT '' NOT NULL, `tokenKey` TEXT DEFAULT '' NOT NULL, `updated` TEXT DEFAULT '' NOT NULL, `verified` BOOLEAN DEFAULT FALSE NOT NULL);
INSERT INTO _superusers VALUES ('2026-12-29 22:00:14.497Z', 'robin@example.com', 0, 'tpjhj7ib11y3m33', '$2a$10$o8dCG41NCQFmucQFlr3pf.jbI5hKQVhtvYnGGpVsSvduXVfhvs3Ee', 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx', '2026-12-29 22:00:14.497Z', 1);
CREATE TABLE `documents` (`created` TEXT DEFAULT '' NOT NULL, `extractor` TEXT DEFAULT '' NOT NULL, `fields` JSON DEFAULT NULL, `first_page` TEXT DEFAULT '' NOT NULL, `id` TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL, `key` TEXT DEFAULT '' NOT NULL, `missing` BOOLEAN DEFAULT FALSE NOT NULL, `note` TEXT DEFAULT '' NOT NULL, `number` NUMERIC DEFAULT 0 NOT NULL, `original_name` TEXT DEFAULT '' NOT NULL, `reason` TEXT DEFAULT '' NOT NULL, `sha256` TEXT DEFAULT '' NOT NULL, `size` NUMERIC DEFAULT 0 NOT NULL, `source` TEXT DEFAULT '' NOT NULL, `status` TEXT DEFAULT '' NOT NULL);
INSERT INTO documents VALUES ('2026-12-25 13:17:53.000Z', 'pdf-go/1+pdfium/1', '{"amount":"1234.50","company":"Example Energy","date":"2024-03-01","template":"invoice","title":"Invoice A-17"}', '', '1', 'files/Example Energy/2024/2024-03-01 Invoice A-17.pdf', 0, '', 1, 'a.pdf', '', '7692c3ad3540bb803c020b3aee66cd8887123234ea0c6e7143c0add73ff431ed', 3, '', 'validated');
INSERT INTO documents VALUES ('2026-12-25 13:17:53.000Z', 'pdf-go/1+pdfium/1', '{"company":"Sam","date":"2024-05-06","template":"invoice","title":"Invoice 9"}', '', '2', 'files/Sam/2024/2024-05-06 Invoice 9.pdf', 0, '', 2, 'b.pdf', '', '3fc4ccfe745870e2c0d99f71f30ff0656c8dedd41cc1d7d3d376b0dbe685e2f3', 3, '', 'validated');
INSERT INTO documents VALUES ('2026-12-25 13:17:53.000Z', 'pdf-go/1+pdfium/1', '{"title":"契約書"}', '', '3', 'files/other/契約書.pdf', 0, '', 3, 'c.pdf', '', '8b5b9db0c13db24256c829aa364aa90c6d2eba318b9232a4ab9313b954d3555f', 5, 'files/other/Letter to Alex.pdf', 'validated');
INSERT INTO documents VALUES ('2026-12-29 22:00:13.849Z', 'pdf-go/2+pdfium/2', '{"title":"Note for Robin"}', 'Note for Robin
about the otter', '4', 'files/other/Note for Robin.pdf', 0, '', 4, 'd.pdf', '', '33656ef54df27af9db7fc2acfd75cbb097d4debffbf9fb5cbe6439fcd91fe068', 950, '', 'processed');
INSERT INTO documents VALUES ('2026-12-29 22:00:13.877Z', 'builtin-text/2', '{}', '', '5', 'pending/e.pdf', 0, '', 5, 'e.pdf', 'not a PDF: text/plain', '222b0bd51fcef7e65c2e62db2ed65457013bab56be6fafeb19ee11d453153c80', 4, '', 'pending');
CREATE TABLE `document_events` (`created` TEXT DEFAULT '' NOT NULL, `detail` TEXT DEFAULT '' NOT NULL, `document` TEXT DEFAULT '' NOT NULL, `id` TEXT PRIMARY KEY DEFAULT ('r'||lower(hex(randomblob(7)))) NOT NULL, `kind` TEXT DEFAULT '' NOT NULL, `number` NUMERIC DEFAULT 0 NOT NULL, `payload` JSON DEFAULT NULL);
INSERT INTO document_events VALUES ('2026-12-25 13:17:53.000Z', 'inbox/a.pdf amount="1234.50" company="Example Energy" date="2024-03-01" template="invoice" title="Invoice A-17"', '1', '1', 'classified', 1, '{"from":"inbox/a.pdf","fields":{"amount":"1234.50","company":"Example Energy","date":"2024-03-01","template":"invoice","title":"Invoice A-17"}}');
INSERT INTO document_events VALUES ('2026-12-25 13:17:53.000Z', 'inbox/a.pdf -> files/Example Energy/2024/2024-03-01 Invoice A-17.pdf', '1', '2', 'moved', 2, '{"from":"inbox/a.pdf","to":"files/Example Energy/2024/2024-03-01 Invoice A-17.pdf"}');
INSERT INTO document_events VALUES ('2026-12-25 13:17:53.000Z', 'inbox/b.pdf date="2024-05-06" template="invoice" title="Invoice 9"', '2', '3', 'classified', 3, '{"from":"inbox/b.pdf","fields":{"date":"2024-05-06","template":"invoice","title":"Invoice 9"}}');
INSERT INTO document_events VALUES ('2026-12-25 13:17:53.000Z', 'inbox/b.pdf -> pending/b.pdf: template invoice: the field company is not set', '2', '4', 'moved', 4, '{"from":"inbox/b.pdf","to":"pending/b.pdf","reason":"template invoice: the field company is not set"}');
INSERT INTO document_events VALUES ('2026-12-25 13:17:53.000Z', 'inbox/copy.pdf is the same as files/Example Energy/2024/2024-03-01 Invoice A-17.pdf', '1', '5', 'duplicate', 5, '{"from":"inbox/copy.pdf","to":"files/Example Energy/2024/2024-03-01 Invoice A-17.pdf"}');
INSERT INTO document_events VALUES ('2026-12-25 13:17:53.000Z', 'inbox/c.pdf title="Letter to Alex"', '3', '6', 'classified', 6, '{"from":"inbox/c.pdf","fields":{"title":"Letter to Alex"}}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:13.798Z', 'inbox/c.pdf -> files/other/Letter to Alex.pdf', '3', '7', 'moved', 7, '{"from":"inbox/c.pdf","to":"files/other/Letter to Alex.pdf"}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:13.849Z', 'inbox/d.pdf title="Note for Robin"', '4', '8', 'classified', 8, '{"from":"inbox/d.pdf","to":"files/other/Note for Robin.pdf","fields":{"title":"Note for Robin"}}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:13.869Z', 'inbox/d.pdf -> files/other/Note for Robin.pdf', '4', '9', 'moved', 9, '{"from":"inbox/d.pdf","to":"files/other/Note for Robin.pdf"}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:13.878Z', 'inbox/e.pdf', '5', '10', 'classified', 10, '{"from":"inbox/e.pdf","to":"pending/e.pdf","reason":"not a PDF: text/plain"}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:13.886Z', 'inbox/e.pdf -> pending/e.pdf: not a PDF: text/plain', '5', '11', 'moved', 11, '{"from":"inbox/e.pdf","to":"pending/e.pdf","reason":"not a PDF: text/plain"}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:13.977Z', 'by approval', '1', '12', 'validated', 12, '{"by":"approval"}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:14.070Z', 'company="Sam"', '2', '13', 'corrected', 13, '{"from":"pending/b.pdf","to":"files/Sam/2024/2024-05-06 Invoice 9.pdf","fields":{"company":"Sam","date":"2024-05-06","template":"invoice","title":"Invoice 9"},"changes":{"company":"Sam"},"previous":{"date":"2024-05-06","template":"invoice","title":"Invoice 9"}}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:14.070Z', 'by correction', '2', '14', 'validated', 14, '{"by":"correction"}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:14.088Z', 'pending/b.pdf -> files/Sam/2024/2024-05-06 Invoice 9.pdf', '2', '15', 'moved', 15, '{"from":"pending/b.pdf","to":"files/Sam/2024/2024-05-06 Invoice 9.pdf"}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:14.179Z', 'title="契約書"', '3', '16', 'corrected', 16, '{"from":"files/other/Letter to Alex.pdf","to":"files/other/契約書.pdf","fields":{"title":"契約書"},"changes":{"title":"契約書"},"previous":{"title":"Letter to Alex"}}');
INSERT INTO document_events VALUES ('2026-12-29 22:00:14.181Z', 'by correction', '3', '17', 'validated', 17, '{"by":"correction"}');
CREATE TABLE counters (collection TEXT PRIMARY KEY, last INTEGER NOT NULL) STRICT;
INSERT INTO counters VALUES ('documents', 5);
INSERT INTO counters VALUES ('document_events', 17);
CREATE INDEX idx__collections_type on `_collections` (`type`);
CREATE INDEX `idx_mfas_collectionRef_recordRef` ON `_mfas` (
  `collectionRef`,
  `recordRef`
);
CREATE INDEX `idx_otps_collectionRef_recordRef` ON `_otps` (
  `collectionRef`,
  `recordRef`
);
CREATE UNIQUE INDEX `idx_externalAuths_record_provider` ON `_externalAuths` (
  `collectionRef`,
  `recordRef`,
  `provider`
);
CREATE UNIQUE INDEX `idx_externalAuths_collection_provider` ON `_externalAuths` (
  `collectionRef`,
  `provider`,
  `providerId`
);
CREATE UNIQUE INDEX `idx_authOrigins_unique_pairs` ON `_authOrigins` (
  `collectionRef`,
  `recordRef`,
  `fingerprint`
);
CREATE UNIQUE INDEX `idx_tokenKey_pbc_3142635823` ON `_superusers` (`tokenKey`);
CREATE UNIQUE INDEX `idx_email_pbc_3142635823` ON `_superusers` (`email`) WHERE `email` != '';
CREATE UNIQUE INDEX `documents_number` ON `documents` (`number`);
CREATE UNIQUE INDEX `documents_sha256` ON `documents` (`sha256`);
CREATE UNIQUE INDEX `documents_key` ON `documents` (`key`);
CREATE INDEX `documents_status` ON `documents` (
  `status`,
  `number`
);
CREATE INDEX `documents_source` ON `documents` (`number`) WHERE source <> '';
CREATE INDEX `documents_unmeasured` ON `documents` (`number`) WHERE size = 0;
CREATE UNIQUE INDEX `document_events_number` ON `document_events` (`number`);
CREATE INDEX `document_events_document` ON `document_events` (
  `document`,
  `number`
);
CREATE TRIGGER events_no_update BEFORE UPDATE ON document_events
    BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
CREATE TRIGGER events_no_delete BEFORE DELETE ON document_events
    BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
COMMIT;
