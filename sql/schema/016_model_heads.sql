-- What ratings teach, fitted on top of the semantic space in use, in pieces as in model_parts.
create table model_heads (
    model_id integer not null,
    part_number integer not null,
    content blob not null using compression uncompressed
);
