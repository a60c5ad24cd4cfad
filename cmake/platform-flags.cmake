# What some toolchains need. The conditions are generator expressions, so an installed package
# decides them where it is used.

# libc++ 19 has std::stop_token only with this flag, and has lost a base class that Boost 1.74 uses.
set(with_clang "$<AND:$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,15>>")
target_compile_options(backtrack INTERFACE $<${with_clang}:-fexperimental-library>)
target_compile_definitions(backtrack INTERFACE $<${with_clang}:BOOST_NO_CXX98_FUNCTION_BASE=>)

# MinGW's g++ doesn't align its stack for wide vectors, and templates outgrow its usual object files.
set(with_mingw "$<AND:$<PLATFORM_ID:Windows>,$<COMPILE_LANG_AND_ID:CXX,GNU>>")
target_compile_options(backtrack INTERFACE
  $<${with_mingw}:-Wa$<COMMA>-muse-unaligned-vector-move$<COMMA>-mbig-obj>)
target_compile_definitions(backtrack INTERFACE $<${with_mingw}:BACKTRACK_UNALIGNED_VECTOR_MOVES>)
