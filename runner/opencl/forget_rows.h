/* Ends one reading of a file of rows. */
#undef AS_NUMBER
#undef AS_POINTER
#undef AS_FUNCTION
#undef AS_NOTHING
#undef CALL
#undef MAKE
#undef DO
