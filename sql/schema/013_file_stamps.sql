-- One row per large file of facts now in the folders, so that it is not read again to learn that it is unchanged.
create table file_stamps (
    folder text not null,
    stamp text not null, -- its inode, size, and times of last write and last change
    fingerprint text not null
);
