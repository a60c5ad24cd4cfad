% Each set variable becomes an array of Booleans.
include "nosets.mzn";
