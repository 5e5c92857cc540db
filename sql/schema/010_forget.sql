-- One row: this store's own salt, so that its hashes match no other list of hashed ids.
create table forgetting_salt (salt text not null);
insert into forgetting_salt values (uuid()::text);

-- One row per student, answer or file content that is kept out of the store.
create table kept_out (
    kind text not null, -- student, student code (as imported models know them), answer or file
    salted_hash text not null -- SHA-256 of the salt and the id or fingerprint
);

-- One row per forget whose data may still lie in a publication, a derived table or a free block.
create table unfinished_forgets (run_id integer not null);

-- What later rows replaced, which taking back their delivery restores.
create table corrected_answers as from answers limit 0;
create table corrected_ratings as from ratings limit 0;
