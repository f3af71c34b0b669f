#include "sim/lua/arena.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace popsim::lua {
namespace {

// Small sizes are rounded up to a multiple of the grain, and the others to a power of two.
constexpr std::size_t grain = 16;
constexpr std::size_t largest_small = 256;

constexpr std::size_t rounded(std::size_t size) {
  return size <= largest_small ? (size + grain - 1) / grain * grain : std::bit_ceil(size);
}

constexpr std::size_t class_of(std::size_t size) {
  return size <= largest_small ? (size - 1) / grain
                               : largest_small / grain - 1 + std::bit_width((size - 1) / largest_small);
}

static_assert(class_of(256) == 15 && class_of(257) == 16 && class_of(512) == 16 && class_of(513) == 17);

}  // namespace

Arena::Arena(std::size_t capacity) : capacity_(capacity), bytes_(new std::byte[capacity]) {}

void* Arena::reallocate(void* block, std::size_t old_size, std::size_t new_size) {
  if (new_size > capacity_) return nullptr;
  if (block == nullptr) return new_size == 0 ? nullptr : allocate(new_size);
  if (rounded(new_size) == rounded(old_size)) return block;

  void* moved = nullptr;
  if (new_size > 0) {
    moved = allocate(new_size);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, block, std::min(old_size, new_size));
  }
  release(block, old_size);
  return moved;
}

void* Arena::allocate(std::size_t size) {
  FreeBlock*& first = books_.free[class_of(size)];
  if (FreeBlock* block = first) {
    first = block->next;
    return block;
  }
  if (rounded(size) > capacity_ - books_.used) return nullptr;
  void* block = bytes_.get() + books_.used;
  books_.used += rounded(size);
  return block;
}

void Arena::release(void* block, std::size_t size) {
  FreeBlock*& first = books_.free[class_of(size)];
  first = new (block) FreeBlock{first};
}

void Arena::save() {
  saved_books_ = books_;
  saved_bytes_.assign(bytes_.get(), bytes_.get() + books_.used);
}

void Arena::restore() {
  books_ = saved_books_;
  std::ranges::copy(saved_bytes_, bytes_.get());
}

}  // namespace popsim::lua
