-- name: is_fresh
select fingerprint = $fingerprint from built_from where product = $product

-- name: was_built
select starts_with(fingerprint, $release || ' ') from built_from where product = $product

-- name: record
delete from built_from where product = $product;
insert into built_from values ($product, $fingerprint);
