#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace popsim::lua {

/// All the memory of one Lua state, in one block. Copying its used part back restores the state
/// exactly, down to its garbage, which is far quicker than building a new one.
class Arena {
 public:
  explicit Arena(std::size_t capacity);

  /// As a lua_Alloc does. It returns null when the arena is full.
  void* reallocate(void* block, std::size_t old_size, std::size_t new_size);

  void save();
  void restore();

  /// Whether so much has been allocated since save() that restoring costs less than collecting would.
  [[nodiscard]] bool is_littered() const { return books_.used > saved_books_.used + saved_books_.used / 2; }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

  /// Freed blocks are reused within their class of sizes, and never merged.
  struct Books {
    std::size_t used = 0;
    std::array<FreeBlock*, 48> free{};
  };

  void* allocate(std::size_t size);
  void release(void* block, std::size_t size);

  std::size_t capacity_;
  std::unique_ptr<std::byte[]> bytes_;  // NOLINT(modernize-avoid-c-arrays): a vector would touch every page
  Books books_;
  Books saved_books_;
  std::vector<std::byte> saved_bytes_;
};

}  // namespace popsim::lua
