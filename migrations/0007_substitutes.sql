-- True once whoever sent it has lost the seat, so that no rollback puts it on file again. It can be null, since an
-- archive may lack it.
alter table submissions add disowned boolean;
