//! A network's file, rearranged so that gzip makes it about a quarter smaller.
//!
//! Nearly all of the file is small signed 16-bit numbers. Each is folded so that its sign is its
//! lowest bit, which leaves most high bytes zero. All the low bytes then come before all the high ones.

/// The file's low plane, then its high plane. A last odd byte stays last.
#[cfg(not(target_family = "wasm"))]
pub fn split(file: &[u8]) -> Vec<u8> {
    let (numbers, odd) = file.as_chunks::<2>();
    let folded = |plane: usize| {
        let numbers = numbers.iter().map(|&bytes| i16::from_le_bytes(bytes));
        numbers.map(move |number| (number << 1 ^ number >> 15).to_le_bytes()[plane])
    };
    folded(0).chain(folded(1)).chain(odd.iter().copied()).collect()
}

/// The file again.
#[cfg(any(target_family = "wasm", test))]
pub fn join(planes: &[u8]) -> Vec<u8> {
    let (low, rest) = planes.split_at(planes.len() / 2);
    let (high, odd) = rest.split_at(low.len());
    let unfolded = |(&low, &high)| {
        let folded = u16::from_le_bytes([low, high]);
        (folded >> 1 ^ (folded & 1).wrapping_neg()).to_le_bytes()
    };
    low.iter().zip(high).flat_map(unfolded).chain(odd.iter().copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_numbers_have_no_high_byte_and_every_number_comes_back() {
        assert_eq!(split(&[1i16, -1, -100].map(i16::to_le_bytes).concat()), [2, 1, 199, 0, 0, 0]);
        let file: Vec<u8> = (i16::MIN..=i16::MAX).flat_map(i16::to_le_bytes).chain([7]).collect();
        assert_eq!(join(&split(&file)), file);
    }
}
