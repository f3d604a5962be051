use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Result, parse_quote};
use syn::{Member, ext::IdentExt};

pub fn derive(mut input: DeriveInput) -> Result<TokenStream> {
    let body = match &input.data {
        Data::Struct(data) => of_struct(&data.fields),
        Data::Enum(data) if is_plain(data) => of_enum(data),
        _ => {
            let message =
                "a record is a struct of records, or an enum of 1 to 256 variants without fields";
            return Err(Error::new_spanned(&input.ident, message));
        }
    };
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(arbory::Record));
    }
    let (ident, (generics, type_arguments, bounds)) =
        (&input.ident, input.generics.split_for_impl());
    Ok(quote!(impl #generics arbory::Record for #ident #type_arguments #bounds { #body }))
}

fn is_plain(data: &DataEnum) -> bool {
    (1..=256).contains(&data.variants.len()) && data.variants.iter().all(|it| it.fields.is_empty())
}

fn of_struct(fields: &Fields) -> TokenStream {
    let members: Vec<_> = fields.members().collect();
    let records: Vec<_> =
        fields.iter().map(|it| &it.ty).map(|ty| quote!(<#ty as arbory::Record>)).collect();
    let start_of = |index: usize| {
        let before = &records[..index];
        quote!(0 #(+ #before::SIZE)*)
    };
    let (starts, size): (Vec<_>, _) =
        ((0..records.len()).map(start_of).collect(), start_of(records.len()));
    // A tuple's fields have only their positions, which mean nothing once there are more or fewer.
    let name_of = |member: &Member| match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(position) => format!("{}/{}", position.index, members.len()),
    };
    let (names, types) = (members.iter().map(name_of), fields.iter().map(|it| &it.ty));
    quote! {
        const SIZE: usize = #size;

        #[inline]
        fn read(bytes: &[u8]) -> Self {
            Self { #(#members: #records::read(&bytes[#starts..][..#records::SIZE])),* }
        }

        #[inline]
        fn write(&self, bytes: &mut [u8]) {
            #(#records::write(&self.#members, &mut bytes[#starts..][..#records::SIZE]);)*
        }

        fn mark_entities(start: usize, mark: &mut dyn FnMut(usize)) {
            #(#records::mark_entities(start + #starts, mark);)*
        }

        fn list_fields(name: &str, start: usize, fields: &mut arbory::Fields) {
            #(arbory::Field::add_part::<#types>(fields, name, #names, start + #starts);)*
        }
    }
}

fn of_enum(data: &DataEnum) -> TokenStream {
    let variants: Vec<_> = data.variants.iter().map(|variant| &variant.ident).collect();
    let numbers: Vec<u8> = (0..=u8::MAX).take(variants.len()).collect();
    let (first, names) = (variants[0], variants.iter().map(|it| it.unraw().to_string()));
    quote! {
        const SIZE: usize = 1;

        #[inline]
        fn read(bytes: &[u8]) -> Self {
            #[allow(unreachable_patterns)]
            match bytes[0] {
                #(#numbers => Self::#variants {},)*
                _ => Self::#first {},
            }
        }

        #[inline]
        fn write(&self, bytes: &mut [u8]) {
            bytes[0] = match self {
                #(Self::#variants {} => #numbers,)*
            };
        }

        fn list_fields(name: &str, start: usize, fields: &mut arbory::Fields) {
            arbory::Field::add_enum(fields, name, start, &[#(#names),*]);
        }
    }
}
