# Is included into LLVM's own build, where it adds the target `layerlint-parts`: the libraries that
# layerlint links, and no others. It also shortens their build.

set(llvm_parts Support Demangle Option TargetParser WindowsDriver BinaryFormat BitstreamReader)
# Clang's libraries refer to these, but layerlint never runs them, so they are not optimised.
set(llvm_unused_parts Analysis AsmParser BitReader Core DebugInfoDWARF FrontendOffloading
    FrontendOpenMP IRReader MC MCParser Object ProfileData Remarks ScalarOpts TextAPI TransformUtils)
set(clang_parts APINotes AST ASTMatchers Analysis Basic Driver Edit Frontend Lex Parse Sema
    Serialization Support Tooling ToolingInclusionsStdlib)

# precompile(TARGETS target... HEADERS header...)
function(precompile)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "TARGETS;HEADERS")
  list(TRANSFORM arg_HEADERS REPLACE ".+" "<\\0>")
  foreach(target IN LISTS arg_TARGETS)
    target_precompile_headers(${target} PRIVATE ${arg_HEADERS})
  endforeach()
endfunction()

function(add_layerlint_parts)
  list(TRANSFORM llvm_parts PREPEND LLVM)
  list(TRANSFORM llvm_unused_parts PREPEND LLVM)
  list(TRANSFORM clang_parts PREPEND clang)
  add_custom_target(layerlint-parts)
  add_dependencies(layerlint-parts ${llvm_parts} ${llvm_unused_parts} ${clang_parts})

  foreach(target IN LISTS llvm_unused_parts)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
  precompile(TARGETS LLVMAnalysis LLVMCore LLVMScalarOpts LLVMTransformUtils
             HEADERS llvm/IR/Dominators.h llvm/IR/IRBuilder.h llvm/IR/IntrinsicInst.h llvm/IR/Module.h
                     llvm/IR/PassManager.h llvm/Support/CommandLine.h)
  precompile(TARGETS LLVMDebugInfoDWARF LLVMMC LLVMMCParser LLVMObject LLVMProfileData
             HEADERS llvm/ADT/DenseMap.h llvm/ADT/StringExtras.h llvm/Support/Error.h
                     llvm/Support/raw_ostream.h map vector)
  precompile(TARGETS obj.clangBasic obj.clangLex HEADERS clang/Basic/TargetInfo.h)
  precompile(TARGETS obj.clangDriver
             HEADERS clang/Driver/Compilation.h clang/Driver/Driver.h clang/Driver/ToolChain.h)
  precompile(TARGETS obj.clangAST obj.clangAnalysis
             HEADERS clang/AST/ASTContext.h clang/AST/Attr.h clang/AST/DeclTemplate.h clang/AST/ExprCXX.h)
  precompile(TARGETS obj.clangParse obj.clangSema obj.clangSerialization
             HEADERS clang/Lex/Preprocessor.h clang/Sema/Sema.h)
endfunction()

# The targets exist only once LLVM's top CMakeLists.txt has been read.
cmake_language(DEFER CALL add_layerlint_parts)
